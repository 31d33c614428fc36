sensei_folder(replay sensei_web sensei_games PkgConfig::sodium)
