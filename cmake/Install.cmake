# A package that works wherever it is moved: for find_package, pkg-config and CPack.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/thud)

# An export for each component, so that a game finds only the dependencies of those that it asks for.
function(thud_install_component target component)
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${component})
  install(TARGETS ${target} EXPORT ${component}-targets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  install(EXPORT ${component}-targets NAMESPACE thud:: DESTINATION ${package_folder})
endfunction()

# `needs` and `libraries` are private to a shared library, but a static one's user must link them.
function(thud_install_pkg_config name target requires needs libraries)
  file(RELATIVE_PATH up ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
  if(BUILD_SHARED_LIBS)
    set(needs "")
    set(libraries "")
  endif()
  configure_file(${PROJECT_SOURCE_DIR}/cmake/thud.pc.in ${name}.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/${name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

set(origin $<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>)
set(cxx_libraries ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
list(REMOVE_ITEM cxx_libraries ${CMAKE_C_IMPLICIT_LINK_LIBRARIES})
list(TRANSFORM cxx_libraries PREPEND -l OUTPUT_VARIABLE cxx_flags)
string(JOIN " " cxx_flags ${cxx_flags} ${CMAKE_THREAD_LIBS_INIT})

thud_install_component(thud thud)
thud_install_component(thud_adapters adapters)
thud_install_pkg_config(thud thud "" "" "${cxx_flags}")
install(DIRECTORY include/ adapters/include/ TYPE INCLUDE)

if(TARGET thud_files)
  set_target_properties(thud_files PROPERTIES INSTALL_RPATH ${origin})
  thud_install_component(thud_files files)
  thud_install_pkg_config(thud-files thud_files thud sndfile "")
endif()

if(TARGET thud_cli)
  file(RELATIVE_PATH libraries ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
  # The link path is for a Jolt that is outside the system's folders.
  set_target_properties(thud_cli PROPERTIES INSTALL_RPATH ${origin}/${libraries} INSTALL_RPATH_USE_LINK_PATH ON)
  install(TARGETS thud_cli)
  if(WIN32 AND THUD_CROSS_PREFIX)
    install(DIRECTORY ${THUD_CROSS_PREFIX}/bin/ TYPE BIN FILES_MATCHING PATTERN *.dll)
    install(DIRECTORY ${THUD_CROSS_PREFIX}/share/licenses TYPE DOC)
  endif()
endif()

install(FILES LICENSE README.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)

configure_package_config_file(cmake/thud-config.cmake.in thud-config.cmake INSTALL_DESTINATION ${package_folder})
write_basic_package_version_file(thud-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/thud-config.cmake ${PROJECT_BINARY_DIR}/thud-config-version.cmake
  DESTINATION ${package_folder})

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ)
  if(WIN32)
    set(CPACK_GENERATOR ZIP)
  endif()
  set(CPACK_SYSTEM_NAME ${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
  set(CPACK_STRIP_FILES ON)
  include(CPack)
endif()
