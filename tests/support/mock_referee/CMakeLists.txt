# Tests pack these classes into jars (tests/e2e/support/mock_jars.py).
file(GLOB sources CONFIGURE_DEPENDS *.java)
add_custom_command(OUTPUT compiled DEPENDS ${sources}
  COMMAND ${CMAKE_COMMAND} -E rm -rf classes
  COMMAND javac -J-XX:TieredStopAtLevel=1 -Xlint:all -XDstringConcat=inline -d classes ${sources}
  COMMAND ${CMAKE_COMMAND} -E touch compiled)
add_custom_target(mock_referee ALL DEPENDS compiled)
add_dependencies(test_bots mock_referee)
