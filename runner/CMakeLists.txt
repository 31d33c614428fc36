add_library(sensei_headers INTERFACE)
target_include_directories(sensei_headers INTERFACE include)
file(GLOB headers CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} include/sensei/*.h)
foreach(header IN LISTS headers)
  configure_file(${header} ${PROJECT_BINARY_DIR}/${header} COPYONLY)
endforeach()

add_subdirectory(games)
add_subdirectory(seat)
