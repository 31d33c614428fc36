add_subdirectory(stats)

sensei_folder(db sensei_base sensei_stats)
target_link_libraries(sensei_db PRIVATE PkgConfig::sqlite PkgConfig::sodium)
file(GLOB steps CONFIGURE_DEPENDS schema/*.sql)
sensei_embed(sensei_db schema_steps ${CMAKE_CURRENT_SOURCE_DIR}/schema ${steps})
