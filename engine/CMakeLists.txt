file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX "/engine/games/[a-z]+/generate/")

add_executable(generate_gomoku_tables games/gomoku/generate/tables.c)
target_include_directories(generate_gomoku_tables PRIVATE ${PROJECT_SOURCE_DIR})
add_custom_command(
  OUTPUT gomoku_tables.c
  COMMAND generate_gomoku_tables gomoku_tables.c
  DEPENDS generate_gomoku_tables)

add_executable(generate_senet_endgames games/senet/generate/endgames.c games/senet/race.c)
target_include_directories(generate_senet_endgames PRIVATE ${PROJECT_SOURCE_DIR})
target_compile_options(generate_senet_endgames PRIVATE -ffp-contract=off)
target_link_libraries(generate_senet_endgames PRIVATE m)
add_custom_command(
  OUTPUT senet_endgames.c
  COMMAND generate_senet_endgames senet_endgames.c
  DEPENDS generate_senet_endgames)

add_library(tengen_engine STATIC ${sources} gomoku_tables.c senet_endgames.c)
target_include_directories(tengen_engine PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(tengen_engine PUBLIC m PRIVATE Threads::Threads PkgConfig::EXPAT PkgConfig::ICU)

# A fused multiply-add would round differently from one processor to the next.
target_compile_options(tengen_engine PRIVATE -ffp-contract=off -fno-math-errno)

# `source` builds in the files that match `pattern`, from NETWORK_FOLDER. Link-time optimisation,
# which some distributions turn on, loses what only the assembler defines.
function(embed_networks source pattern)
  file(GLOB networks CONFIGURE_DEPENDS ${pattern})
  cmake_path(GET pattern PARENT_PATH folder)
  set_source_files_properties(${source} PROPERTIES
    OBJECT_DEPENDS "${networks}"
    COMPILE_DEFINITIONS "NETWORK_FOLDER=\"${CMAKE_CURRENT_SOURCE_DIR}/${folder}\""
    COMPILE_OPTIONS -fno-lto)
endfunction()

embed_networks(games/gomoku/network/weights.c games/gomoku/network/*.bin)
embed_networks(games/go/network/network.c games/go/network/*.bin)
embed_networks(games/sliding/networks.c games/sliding/networks/*.bin)
embed_networks(games/senet/evaluation.c games/senet/networks/*.bin)

# Unless these loops are vectorised, every search is many times slower. The sanitizers check their
# portable copy.
set_source_files_properties(games/go/network/kernels.c games/gomoku/network/kernels_avx2.c
  games/gomoku/network/kernels_avx512.c games/gomoku/network/kernels_neon.c
  PROPERTIES COMPILE_OPTIONS "-O3;-fno-sanitize=all")

# Chosen at run time, where the processor has these instructions.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  set_source_files_properties(games/othello/kernels_avx2.c PROPERTIES
    COMPILE_OPTIONS "-mavx2;-mbmi;-mbmi2")
  set_source_files_properties(games/othello/kernels.c games/othello/kernels_avx2.c PROPERTIES
    COMPILE_DEFINITIONS OTHELLO_HAS_AVX2)
endif()
