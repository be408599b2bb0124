#include "support/cgroups.hpp"
#include "io/helpers.hpp"

using namespace edgeprob;

namespace {

struct machine : testing::scratch_folder {
  void put(const std::string& name, const std::string& text) const {
    create_directories((folder / name).parent_path());
    std::ofstream(folder / name) << text << '\n';
  }

  std::size_t cores() const { return detail::cpu_quota(folder).value_or(0); }
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(cgroups, machine)

BOOST_AUTO_TEST_CASE(the_tightest_quota_above_the_process_counts) {
  put("proc/self/cgroup", "0::/pod/job");
  put("sys/fs/cgroup/pod/job/cpu.max", "max 100000");
  BOOST_TEST(cores() == 0U);
  put("sys/fs/cgroup/pod/cpu.max", "250000 100000");
  BOOST_TEST(cores() == 3U);
  put("sys/fs/cgroup/cpu.max", "50000 50000");
  BOOST_TEST(cores() == 1U);
}

BOOST_AUTO_TEST_CASE(a_container_of_version_1_sees_its_own_group_as_the_root) {
  put("proc/self/cgroup", "5:cpuset:/other\n4:cpu,cpuacct:/docker/1f");
  put("sys/fs/cgroup/cpu/cpu.cfs_period_us", "100000");
  put("sys/fs/cgroup/cpu/cpu.cfs_quota_us", "-1");
  BOOST_TEST(cores() == 0U);
  put("sys/fs/cgroup/cpu/cpu.cfs_quota_us", "400000");
  BOOST_TEST(cores() == 4U);
}

BOOST_AUTO_TEST_SUITE_END()
