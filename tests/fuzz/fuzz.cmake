# With ALLOYSCOPE_FUZZ, a libFuzzer program per target. With the tests, the targets replay the corpus.
set(fuzz_targets alloy table model request database heat_treatment)
list(TRANSFORM fuzz_targets REPLACE ".+" "tests/fuzz/\\0.c" OUTPUT_VARIABLE fuzz_sources)

if(ALLOYSCOPE_TESTS)
  target_sources(test_fuzz_corpus PRIVATE ${fuzz_sources})
endif()

if(ALLOYSCOPE_FUZZ)
  # A callback for each comparison of the word searches took most of the table target's time.
  set_source_files_properties(src/table/words.c PROPERTIES
    COMPILE_OPTIONS -fno-sanitize-coverage=trace-cmp)
  add_library(fuzz_support STATIC ${fuzz_sources} tests/c/support.c tests/c/text_rows.c tests/c/synthetic_data.c)
  target_link_libraries(fuzz_support PUBLIC alloyscope cmocka)
  foreach(target ${fuzz_targets})
    add_executable(fuzz_${target} tests/fuzz/entry.c)
    target_compile_definitions(fuzz_${target} PRIVATE FUZZ_TARGET=fuzz_${target})
    target_link_libraries(fuzz_${target} PRIVATE fuzz_support)
    target_link_options(fuzz_${target} PRIVATE -fsanitize=fuzzer)
  endforeach()
endif()
