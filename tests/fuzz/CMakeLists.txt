# Each NAME_fuzz.c is a libFuzzer target. The plain test build compiles them, so that they keep up
# with the code; only that of `./dev fuzz` links them.
add_library(fuzz_support STATIC fuzz.c)
target_link_libraries(fuzz_support PUBLIC sensei_web sensei_bots)

file(GLOB targets CONFIGURE_DEPENDS *_fuzz.c)
foreach(source IN LISTS targets)
  get_filename_component(name ${source} NAME_WE)
  if(SENSEI_FUZZ)
    add_executable(${name} ${source})
    target_link_options(${name} PRIVATE -fsanitize=fuzzer)
  else()
    add_library(${name} OBJECT ${source})
    set_target_properties(${name} PROPERTIES EXCLUDE_FROM_ALL ${is_sanitized})
  endif()
  target_link_libraries(${name} PRIVATE fuzz_support)
endforeach()
