# This comes first, since an old system's CMake would stop at the next command.
option(SENSEI_ANY_SYSTEM "Build even on a release of Debian or Ubuntu that is too old" OFF)
if(NOT SENSEI_ANY_SYSTEM)
  execute_process(COMMAND sh ${CMAKE_CURRENT_LIST_DIR}/cmake/check_system.sh
    RESULT_VARIABLE is_refused ERROR_VARIABLE refusal)
  if(is_refused)
    message(FATAL_ERROR "${refusal}")
  endif()
endif()

cmake_minimum_required(VERSION 3.20)
project(sensei VERSION 0.2.0 DESCRIPTION "Runs tournaments between game bots" LANGUAGES C)

option(SENSEI_TESTS "Build the tests and benchmarks (needs cmocka and a C++ compiler)" OFF)
option(SENSEI_WERROR "Treat compiler warnings as errors" OFF)
option(SENSEI_SANITIZE "Build with ASan and UBSan; confined code gets UBSan alone" OFF)
option(SENSEI_SANITIZE_THREADS "Build with ThreadSanitizer, except for confined code" OFF)
option(SENSEI_FUZZ "Link the fuzz targets (needs clang and the tests)" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

include(cmake/Flags.cmake)
include(cmake/Libraries.cmake)
include(cmake/Targets.cmake)

add_subdirectory(base)
add_subdirectory(db)
add_subdirectory(runner)
add_subdirectory(web)
add_subdirectory(cli)
add_subdirectory(bots)
add_subdirectory(cmake/packaging)

if(SENSEI_TESTS)
  enable_language(CXX)
  enable_testing()
  add_subdirectory(tests)
endif()
