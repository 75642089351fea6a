# What `cmake --install` installs: whichever parts were built, with their CMake package and pkg-config files.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)
include(${CMAKE_CURRENT_LIST_DIR}/RiposteSelfContained.cmake)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/riposte)
set(pkgconfig_dir ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
file(RELATIVE_PATH up_to_prefix ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})

# install_library(PART COMPONENT name PKGCONFIG name DESCRIPTION text HEADERS pattern [REQUIRES text] LIBS text)
function(install_library part)
    cmake_parse_arguments(PARSE_ARGV 1 its "" "COMPONENT;PKGCONFIG;DESCRIPTION;HEADERS;REQUIRES;LIBS" "")
    if(NOT TARGET riposte_${part})
        return()
    endif()
    set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME ${its_COMPONENT})
    set_target_properties(riposte_${part} PROPERTIES EXPORT_NAME ${part})
    install(TARGETS riposte_${part} EXPORT ${part} INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
    install(EXPORT ${part} NAMESPACE riposte:: FILE riposte-${part}-targets.cmake DESTINATION ${package_dir})

    file(GLOB headers CONFIGURE_DEPENDS include/${its_HEADERS})
    cmake_path(GET its_HEADERS PARENT_PATH folder)
    install(FILES ${headers} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/${folder})

    configure_file(cmake/package/library.pc.in package/${its_PKGCONFIG}.pc @ONLY)
    install(FILES ${PROJECT_BINARY_DIR}/package/${its_PKGCONFIG}.pc DESTINATION ${pkgconfig_dir})
endfunction()

install_library(runtime COMPONENT cpp PKGCONFIG riposte DESCRIPTION "${PROJECT_DESCRIPTION}, for C++20"
    HEADERS riposte/*.hpp REQUIRES "glm libhwy" LIBS -lriposte_runtime)
install_library(formats COMPONENT cpp PKGCONFIG riposte-formats DESCRIPTION "Riposte's file readers"
    HEADERS riposte/formats/*.hpp REQUIRES "riposte fmt libzstd pugixml stb tinygltf tomlplusplus zlib"
    LIBS "-lriposte_formats -lsquish")
install_library(render COMPONENT cpp PKGCONFIG riposte-render DESCRIPTION "Riposte's OpenGL renderer"
    HEADERS riposte/render/*.hpp REQUIRES "riposte epoxy" LIBS -lriposte_render)
install_library(c COMPONENT main PKGCONFIG riposte-c DESCRIPTION "${PROJECT_DESCRIPTION}, for C"
    HEADERS riposte/riposte.h LIBS -lriposte)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME main)
write_basic_package_version_file(package/riposte-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES cmake/package/riposte-config.cmake ${PROJECT_BINARY_DIR}/package/riposte-config-version.cmake
    DESTINATION ${package_dir})

foreach(program riposte riposte-studio)
    if(TARGET ${program})
        install(TARGETS ${program})
    endif()
endforeach()
install(DIRECTORY content examples/scenes DESTINATION ${CMAKE_INSTALL_DATADIR}/riposte PATTERN *.py EXCLUDE)

# The manual lies among what its links and commands name, as it does in the checkout.
set(manual ${CMAKE_INSTALL_DATADIR}/doc/riposte)
install(FILES CHANGELOG.md LICENSE README.md DESTINATION ${manual})
install(DIRECTORY content docs examples include DESTINATION ${manual} PATTERN CMakeLists.txt EXCLUDE)

include(${CMAKE_CURRENT_LIST_DIR}/RipostePackage.cmake)
