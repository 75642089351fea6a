find_package(hwy REQUIRED)

riposte_test(effect_tests
    SOURCES ../fighters/ring.cpp cues_test.cpp simulation_test.cpp sprites_test.cpp
    LIBRARIES riposte_range_support hwy::hwy)
