pkg_check_modules(cmocka REQUIRED IMPORTED_TARGET cmocka)

set(is_sanitized "$<OR:$<BOOL:${SENSEI_SANITIZE}>,$<BOOL:${SENSEI_SANITIZE_THREADS}>>")

file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(test_support STATIC ${support_sources})
target_link_libraries(test_support PUBLIC sensei_web sensei_bots PkgConfig::cmocka ${CMAKE_DL_LIBS})
target_compile_definitions(test_support PUBLIC
  TESTS_DIR="${CMAKE_CURRENT_SOURCE_DIR}" BUILD_DIR="${PROJECT_BINARY_DIR}")

# Each file in unit/ is a test program, and each in bench/ a benchmark. A sanitizer's build makes
# those that its suite does not run only when they are named.
file(GLOB_RECURSE programs CONFIGURE_DEPENDS unit/*.c bench/*.c)
foreach(source IN LISTS programs)
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE test_support)
  if(source MATCHES "_test\\.c$")
    add_test(NAME ${name} COMMAND ${name})
    set_target_properties(${name} PROPERTIES EXCLUDE_FROM_ALL ${SENSEI_SANITIZE_THREADS})
  else()
    set_target_properties(${name} PROPERTIES EXCLUDE_FROM_ALL ${is_sanitized})
  endif()
endforeach()

add_custom_target(test_bots)

# Each file in bots/plugins/ is a bot that behaves, or misbehaves, in one way.
file(GLOB plugins CONFIGURE_DEPENDS bots/plugins/*.c bots/plugins/*.cpp)
foreach(source IN LISTS plugins)
  get_filename_component(name ${source} NAME_WE)
  sensei_plugin(plugin_${name} ${CMAKE_CURRENT_BINARY_DIR}/plugins ${name} ${source})
  add_dependencies(test_bots plugin_${name})
endforeach()
add_subdirectory(bots/commands commands)
add_subdirectory(fuzz)
add_subdirectory(support/kits kits)
add_subdirectory(support/mock_referee mock_referee)

function(program_without name call)
  add_executable(${name} support/tools/without_call.c)
  target_compile_definitions(${name} PRIVATE CALL="${call}")
  target_link_libraries(${name} PRIVATE PkgConfig::seccomp)
  add_dependencies(test_bots ${name})
endfunction()
program_without(without_landlock landlock_create_ruleset)
program_without(without_seccomp seccomp)
program_without(without_namespaces unshare)

add_executable(floor_child support/tools/floor_child.c)
target_link_libraries(floor_child PRIVATE ${CMAKE_DL_LIBS})
add_dependencies(test_bots floor_child)
