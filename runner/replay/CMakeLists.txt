sensei_folder(replay sensei_db sensei_games PkgConfig::sodium)
