sensei_folder(roster sensei_db sensei_games sensei_seat sensei_starters PkgConfig::sodium)
target_link_libraries(sensei_roster PRIVATE PkgConfig::archive)

set(prelude ${CMAKE_CURRENT_SOURCE_DIR}/prelude)
sensei_embed(sensei_roster prelude_files ${prelude} ${prelude}/codingame.cjs)
