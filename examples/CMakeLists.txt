add_executable(example-embed embed.cpp)
riposte_target(example-embed)
target_link_libraries(example-embed PRIVATE riposte::runtime)

add_executable(example-melee melee.cpp)
riposte_target(example-melee)
target_link_libraries(example-melee PRIVATE riposte::formats)

add_executable(example-rollback rollback.cpp)
riposte_target(example-rollback)
target_link_libraries(example-rollback PRIVATE riposte::formats)

add_subdirectories(*)
