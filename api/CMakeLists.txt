file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
if(NOT sources)
  return()
endif()

add_library(tengen_api STATIC ${sources})
target_compile_definitions(tengen_api PUBLIC TENGEN_VERSION="${PROJECT_VERSION}")
target_link_libraries(tengen_api PUBLIC tengen_engine PkgConfig::CJSON)
