add_executable(example-embed embed.cpp)
riposte_target(example-embed)
target_link_libraries(example-embed PRIVATE riposte::runtime)
