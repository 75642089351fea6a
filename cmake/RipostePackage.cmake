# What CPack makes: an archive and, on Linux, a .deb. The Godot add-on's zip has a configuration of its own.

# The licences of the libraries that are built into the self-contained binaries ask for their notices.
set(notices ${PROJECT_BINARY_DIR}/package/licenses)
if(RIPOSTE_SELF_CONTAINED)
    set(built_in libexpected-dev libfmt-dev libglm-dev libhwy-dev libpugixml-dev libsquish-dev libstb-dev
        libtinygltf-dev libtomlplusplus-dev libxxhash-dev libzstd-dev nlohmann-json3-dev zlib1g-dev)
    if(WIN32)
        list(APPEND built_in libcli11-dev libtbb-dev mingw-w64-common)
    endif()
    foreach(package IN LISTS built_in)
        configure_file(/usr/share/doc/${package}/copyright ${notices}/${package}.txt COPYONLY)
    endforeach()
    configure_file(LICENSE ${notices}/riposte.txt COPYONLY)
    install(DIRECTORY ${notices} DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/riposte)
endif()

if(TARGET riposte_godot)
    configure_file(cmake/package/addon.cmake.in CPackAddon.cmake @ONLY)
endif()

string(TOLOWER ${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR} CPACK_SYSTEM_NAME)
set(CPACK_PACKAGE_NAME riposte)
set(CPACK_PACKAGE_VENDOR Riposte)
set(CPACK_PACKAGE_CONTACT "The Riposte project")
set(CPACK_PACKAGE_DESCRIPTION "Projectiles, melee and particle effects that are driven by data and deterministic.
This package has the command line, the studio, and the libraries for C++ and C.")
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
if(WIN32)
    set(CPACK_GENERATOR ZIP)
    # The C++ libraries would be of use only with this compiler and these copies of their dependencies.
    set(CPACK_INSTALL_CMAKE_PROJECTS ${PROJECT_BINARY_DIR} ${PROJECT_NAME} main /)
else()
    set(CPACK_GENERATOR TGZ DEB)
endif()

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libegl1, libegl-mesa0, libgl1, libgl1-mesa-dri") # Loaded only when it draws.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS fonts-inter libepoxy-dev libexpected-dev libfmt-dev libglm-dev libhwy-dev
    libpugixml-dev libsquish-dev libstb-dev libtinygltf-dev libtomlplusplus-dev libzstd-dev zlib1g-dev)
list(JOIN CPACK_DEBIAN_PACKAGE_RECOMMENDS ", " CPACK_DEBIAN_PACKAGE_RECOMMENDS)

set(CPACK_SOURCE_GENERATOR TGZ)
set(CPACK_SOURCE_IGNORE_FILES "^${PROJECT_SOURCE_DIR}/(build[^/]*|out|[.]cache|[.]git)(/|$)")
include(CPack)
