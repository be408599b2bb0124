// The C++ call that the plugins are measured against: estimate() on a graph that is built already.
// It prints the elapsed and the processor seconds of one call for each line of standard input.

#include <edgeprob/estimates.hpp>
#include <edgeprob/io/network.hpp>

#include <chrono>
#include <ctime>
#include <iostream>

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  const edgeprob::network net = edgeprob::read_network(argv[1]);
  for (std::string line; std::getline(std::cin, line);) {
    const auto start = std::chrono::steady_clock::now();
    const std::clock_t used = std::clock();
    const edgeprob::estimates fit = estimate(net.graph, edgeprob::method::blended);
    const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
    std::cout << elapsed.count() << ' ' << static_cast<double>(std::clock() - used) / CLOCKS_PER_SEC
              << std::endl;
  }
}
