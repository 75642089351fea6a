find_package(hwy REQUIRED)
find_package(Threads REQUIRED)

riposte_test(world_tests
    SOURCES battle.cpp determinism_test.cpp snapshot_test.cpp world_test.cpp
    LIBRARIES riposte_range_support hwy::hwy Threads::Threads)

# A program of its own, because it replaces operator new.
riposte_test(memory_tests SOURCES battle.cpp memory_test.cpp LIBRARIES riposte_range_support)
