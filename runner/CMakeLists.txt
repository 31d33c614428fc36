add_library(sensei_headers INTERFACE)
target_include_directories(sensei_headers INTERFACE include)
file(GLOB headers CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} include/sensei/*.h)
foreach(header IN LISTS headers)
  configure_file(${header} ${PROJECT_BINARY_DIR}/${header} COPYONLY)
endforeach()

sensei_layer(runner EXCEPT "^(seat/child|match/external/host)/")
target_link_libraries(sensei_runner PUBLIC sensei_db sensei_headers PkgConfig::archive
  PkgConfig::websockets ${WSLAY_LIBRARY})

set(prelude ${CMAKE_CURRENT_SOURCE_DIR}/versions/toolchains)
sensei_embed(sensei_runner prelude_files ${prelude} ${prelude}/codingame.cjs)

set(agent ${CMAKE_CURRENT_SOURCE_DIR}/referees/java)
file(GLOB files CONFIGURE_DEPENDS ${agent}/*.java)
sensei_embed(sensei_runner jar_agent_sources ${agent} ${files})

# What trying a kit in place leaves behind is no part of it.
set(starters ${PROJECT_SOURCE_DIR}/bots/starters)
file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/bots ${starters}/*)
list(FILTER files EXCLUDE
  REGEX "/(\\.|__pycache__|node_modules|package-lock|board-url|sensei\\.db|tsconfig)")
list(TRANSFORM files PREPEND ${PROJECT_SOURCE_DIR}/bots/)
sensei_embed(sensei_runner starter_templates ${starters} ${files})

add_subdirectory(seat/child)
add_subdirectory(match/external/host)
add_dependencies(sensei_runner bot-host referee-host)
