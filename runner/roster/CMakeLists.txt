sensei_folder(roster sensei_db sensei_games sensei_seat PkgConfig::sodium)
