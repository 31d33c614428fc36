sensei_folder(roster sensei_db sensei_games sensei_seat sensei_starters PkgConfig::sodium)
