add_executable(referee-host keeper.c main.c relay.c)
target_include_directories(referee-host PRIVATE ${PROJECT_SOURCE_DIR})
target_link_options(referee-host PRIVATE -Wl,--as-needed)
# It starts several times in each game, which ASan would make slow.
set_target_properties(referee-host PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${SENSEI_PARTS_DIR} SENSEI_CONFINED ON)
