# What `cmake --install` and the .deb hold. No installed file names the prefix, so any will do.
include(CMakePackageConfigHelpers)

get_property(libraries GLOBAL PROPERTY QUARRY_LIBRARIES)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/quarry)
install(TARGETS ${libraries} EXPORT quarry)
install(EXPORT quarry NAMESPACE quarry:: FILE quarry-config.cmake DESTINATION ${package_folder})
write_basic_package_version_file(quarry-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/quarry-config-version.cmake DESTINATION ${package_folder})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/quarry TYPE INCLUDE)
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE TYPE DOC RENAME copyright)
install(FILES ${PROJECT_SOURCE_DIR}/docs/third-party.md TYPE DOC)

file(RELATIVE_PATH pkgconfig_to_prefix ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
string(REGEX REPLACE "/$" "" pkgconfig_to_prefix ${pkgconfig_to_prefix})
file(RELATIVE_PATH relative_libdir ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_LIBDIR})
file(RELATIVE_PATH relative_includedir ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
foreach(library ${libraries})
  get_target_property(library_name ${library} OUTPUT_NAME)
  configure_file(quarry.pc.in ${library_name}.pc @ONLY)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${library_name}.pc
          DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endforeach()

if(QUARRY_ROCK_ONLY)
  return()
endif()

install(TARGETS quarry)

file(GLOB manual_sources CONFIGURE_DEPENDS manual/*.c)
add_executable(quarry-manual ${manual_sources} $<TARGET_OBJECTS:quarry_commands>)
target_link_libraries(quarry-manual PRIVATE quarry_cli)

set(kinds man bash zsh fish)
set(files quarry.1 quarry _quarry quarry.fish)
set(folders ${CMAKE_INSTALL_MANDIR}/man1 ${CMAKE_INSTALL_DATADIR}/bash-completion/completions
            ${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions
            ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d)
list(TRANSFORM files PREPEND ${CMAKE_CURRENT_BINARY_DIR}/)
foreach(kind file folder IN ZIP_LISTS kinds files folders)
  add_custom_command(OUTPUT ${file} COMMAND quarry-manual ${kind} ${file} DEPENDS quarry-manual)
  install(FILES ${file} DESTINATION ${folder})
endforeach()
add_custom_target(quarry_manual_files ALL DEPENDS ${files})

# What `cmake --install` needs, without the tests.
add_custom_target(installable)
add_dependencies(installable quarry quarry_manual_files ${libraries})
if(TARGET studio_page)
  install(DIRECTORY ${PROJECT_BINARY_DIR}/studio DESTINATION ${CMAKE_INSTALL_DATADIR}/quarry)
  add_dependencies(installable studio_page)
endif()

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB)
  set(CPACK_STRIP_FILES ON)
  set(CPACK_PACKAGE_CONTACT "The Quarry project")
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
  set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
      "Turns a figure into a marble statue for a web page, a hollow mesh into a\n"
      "solid, and a seed into a game-ready rock. A command and a C library.")
  string(JOIN "" CPACK_DEBIAN_PACKAGE_DESCRIPTION ${CPACK_DEBIAN_PACKAGE_DESCRIPTION})
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  # These are loaded while the program runs, where dpkg-shlibdeps can't see them.
  set(CPACK_DEBIAN_PACKAGE_DEPENDS "libegl-mesa0, libgl1-mesa-dri, ca-certificates")
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS ffmpeg)
  include(CPack)
endif()
