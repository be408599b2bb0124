find_package(CLI11 2 CONFIG REQUIRED)

# What every program shares: parsing, progress, signals and exit statuses.
file(GLOB shared CONFIGURE_DEPENDS *.cpp)
list(FILTER shared EXCLUDE REGEX "/main\\.cpp$")
add_library(edgeprob_cli STATIC ${shared})
target_link_libraries(edgeprob_cli PUBLIC edgeprob edgeprob_internal TBB::tbb fmt::fmt PRIVATE CLI11::CLI11)
target_compile_definitions(edgeprob_cli PRIVATE EDGEPROB_VERSION="${PROJECT_VERSION}")

# Each file in commands/ registers one subcommand.
file(GLOB commands CONFIGURE_DEPENDS commands/*.cpp)
add_executable(edgeprob_command main.cpp ${commands})
target_link_libraries(edgeprob_command PRIVATE edgeprob_cli)
set_target_properties(edgeprob_command PROPERTIES OUTPUT_NAME edgeprob)
