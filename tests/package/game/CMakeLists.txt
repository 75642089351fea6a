# A game outside the checkout, which gets Riposte in the way that WAY names. Its sources are the examples.
cmake_minimum_required(VERSION 3.25)
project(Game LANGUAGES C CXX)

# The manual quotes these lines, so they are not indented.
if(WAY STREQUAL "package")
find_package(Riposte 0.2 REQUIRED COMPONENTS runtime formats)
elseif(WAY STREQUAL "git")
include(FetchContent)
FetchContent_Declare(riposte GIT_REPOSITORY ${RIPOSTE_URL} GIT_TAG main)
FetchContent_MakeAvailable(riposte)
else()
add_subdirectory(riposte)
endif()

add_executable(my_game embed.cpp)
target_link_libraries(my_game PRIVATE riposte::runtime)

if(WAY STREQUAL "package")
    add_executable(my_duel melee.cpp)
    target_link_libraries(my_duel PRIVATE riposte::formats)
endif()
if(TARGET riposte::c)
    add_executable(my_c_game game.c)
    target_link_libraries(my_c_game PRIVATE riposte::c)
endif()
