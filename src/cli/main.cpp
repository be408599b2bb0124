#include "cli/command_line.hpp"

int main(int argc, char** argv) { return edgeprob::cli::run_program("edgeprob", argc, argv); }
