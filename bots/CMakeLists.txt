# The SDK is one archive with the rules in it, so that a bot links a single file.
file(GLOB sdk_sources CONFIGURE_DEPENDS sdk/*.c)
file(GLOB rules_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/runner/games/*/*.c)
add_library(sensei_sdk STATIC ${sdk_sources} ${rules_sources})
target_include_directories(sensei_sdk PRIVATE ${PROJECT_SOURCE_DIR})
target_compile_options(sensei_sdk PRIVATE -ffunction-sections -fdata-sections)
target_link_libraries(sensei_sdk PUBLIC sensei_headers m)
set_target_properties(sensei_sdk PROPERTIES
  OUTPUT_NAME sensei ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib SENSEI_CONFINED ON)

# A bundled bot is GAME/NAME.c, or a folder GAME/NAME of C files.
file(GLOB bots CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*)
list(FILTER bots EXCLUDE REGEX "^(sdk|starters)/")
foreach(bot IN LISTS bots)
  get_filename_component(game ${bot} DIRECTORY)
  get_filename_component(name ${bot} NAME_WE)
  file(GLOB sources CONFIGURE_DEPENDS ${game}/${name}.c ${game}/${name}/*.c)
  sensei_plugin(bot_${game}_${name} ${SENSEI_PARTS_DIR}/bots/${game} ${name} ${sources})
  install(TARGETS bot_${game}_${name} DESTINATION lib/sensei/bots/${game})
endforeach()

# The same helpers and chokudai's parts, built like the rest of the program, for the unit tests.
if(SENSEI_TESTS)
  file(GLOB chokudai_sources CONFIGURE_DEPENDS royale/chokudai/*.c)
  add_library(sensei_bots STATIC ${sdk_sources} ${chokudai_sources})
  target_link_libraries(sensei_bots PUBLIC sensei_runner)
  # With two compile commands for a file, clang-tidy would analyze it twice.
  set_target_properties(sensei_sdk bot_royale_chokudai PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
endif()
