add_subdirectory(stats)

