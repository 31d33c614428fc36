# The installed tree, and the Debian package. The folders are fixed, since the program finds its
# parts by them (base/install_dir.h). The bundled bots are installed where they are built, in bots/.
add_custom_command(OUTPUT sensei.1.gz
  COMMAND sensei __manual > sensei.1
  COMMAND gzip -9nf sensei.1
  DEPENDS sensei VERBATIM)
add_custom_target(manual ALL DEPENDS sensei.1.gz)

configure_file(sensei.pc.in sensei.pc @ONLY)
file(READ ${PROJECT_SOURCE_DIR}/LICENSE licence)
configure_file(copyright.in copyright @ONLY)

set(made ${CMAKE_CURRENT_BINARY_DIR})
install(TARGETS sensei DESTINATION bin)
install(TARGETS bot-host bot-preload referee-host DESTINATION lib/sensei)
install(TARGETS sensei_sdk DESTINATION lib)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/runner/include/sensei DESTINATION include)
install(FILES ${made}/sensei.pc DESTINATION lib/pkgconfig)
install(FILES ${made}/sensei.1.gz DESTINATION share/man/man1)
install(FILES completion.bash DESTINATION share/bash-completion/completions RENAME sensei)
install(FILES sensei-ladder@.service DESTINATION lib/systemd/system)
install(FILES sysusers.conf DESTINATION lib/sysusers.d RENAME sensei.conf)
install(FILES ${made}/copyright ${PROJECT_SOURCE_DIR}/README.md DESTINATION share/doc/sensei)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs DESTINATION share/doc/sensei)

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The sensei authors")
set(CPACK_PACKAGE_DESCRIPTION "\
sensei starts each bot in a confined process, plays it on an emulator or a
Codenjoy server, stores every game in SQLite, and serves the results as web
pages. The package holds the SDK for writing bots too.")
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
  OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA
  ${CMAKE_CURRENT_SOURCE_DIR}/postinst ${CMAKE_CURRENT_SOURCE_DIR}/prerm)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
# Symbols do not show which SQL we use.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libsqlite3-0 (>= ${SENSEI_LEAST_SQLITE})")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "gcc, libc6-dev, make")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS
  "bash-completion, default-jdk-headless, g++, gdb, golang-go, kotlin, mono-mcs, node-typescript, \
nodejs, php-cli, pkg-config, python3, ruby, rustc, valgrind")
include(CPack)
