#pragma once

#include <edgeprob/io/network.hpp>
#include <edgeprob/io/output.hpp>
#include <edgeprob/io/read_graph.hpp>
