set(CMAKE_C_STANDARD 17)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_C_FLAGS_RELEASE "-O2")
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

add_compile_definitions(_GNU_SOURCE)
add_compile_options(-Wall -Wextra -Wshadow $<$<BOOL:${SENSEI_WERROR}>:-Werror>)

# Code Royale is exact to the last bit only without fused multiply-add.
add_compile_options(-ffp-contract=off -fno-math-errno)

if(SENSEI_SANITIZE)
  # ASan cannot reserve its shadow memory under a bot's memory limit.
  set(sanitizers "$<IF:$<BOOL:$<TARGET_PROPERTY:SENSEI_CONFINED>>,undefined,address$<COMMA>undefined>")
  add_compile_options(-fsanitize=${sanitizers} -fno-sanitize-recover=all -O1 -g1)
  add_link_options(-fsanitize=${sanitizers})
endif()

if(SENSEI_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()
