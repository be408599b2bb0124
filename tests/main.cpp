#define BOOST_TEST_MODULE edgeprob
#include <boost/test/unit_test.hpp>
