// Reading a container's CPU quota, from a made-up tree of control groups.
#include <cstddef>
#include <filesystem>
#include <fstream>
#include <random>
#include <string>

#include <gtest/gtest.h>
#include <workerpool/detail/scaling/available_cores.hpp>

namespace {

class Promise17_CpuQuota : public testing::Test {
 protected:
  Promise17_CpuQuota() { std::filesystem::create_directories(root_); }
  ~Promise17_CpuQuota() override { std::filesystem::remove_all(root_); }

  void set_quota(const std::string& group, const std::string& quota) const {
    std::filesystem::create_directories(root_ + group);
    std::ofstream(root_ + group + "/cpu.max") << quota << '\n';
  }

  // On a machine with 8 cores.
  std::size_t cores_for(const std::string& membership) const {
    std::ofstream(root_ + "/membership") << membership << '\n';
    return workerpool::detail::within_cpu_quota(8, root_ + "/membership", root_);
  }

 private:
  const std::string root_ =
      testing::TempDir() + "workerpool_groups_" + std::to_string(std::random_device()());
};

TEST_F(Promise17_CpuQuota, IsRoundedUpToWholeCores) {
  set_quota("", "200000 100000");
  EXPECT_EQ(cores_for("0::/"), 2U);
  set_quota("", "250000 100000");
  EXPECT_EQ(cores_for("0::/"), 3U);
  set_quota("", "1000 100000");
  EXPECT_EQ(cores_for("0::/"), 1U);
}

TEST_F(Promise17_CpuQuota, TheLowestOnTheWayToTheRootHolds) {
  set_quota("", "600000 100000");
  set_quota("/pod", "300000 100000");
  set_quota("/pod/roomy", "500000 100000");
  set_quota("/pod/tight", "100000 50000");
  set_quota("/pod/unlimited", "max 100000");
  EXPECT_EQ(cores_for("0::/pod/roomy"), 3U);
  EXPECT_EQ(cores_for("0::/pod/tight"), 2U);
  EXPECT_EQ(cores_for("0::/pod/unlimited"), 3U);
  EXPECT_EQ(cores_for("0::/elsewhere"), 6U);
}

TEST_F(Promise17_CpuQuota, OneThatIsMissingUnreadableOrGenerousChangesNothing) {
  EXPECT_EQ(cores_for("0::/"), 8U);
  for (const char* quota : {"max 100000", "", "100000", "1600000 100000"}) {
    set_quota("", quota);
    EXPECT_EQ(cores_for("0::/"), 8U) << quota;
  }
}

TEST_F(Promise17_CpuQuota, OnlyTheLineForVersion2IsRead) {
  set_quota("/old", "100000 100000");
  set_quota("/new", "200000 100000");
  EXPECT_EQ(cores_for("4:cpu,cpuacct:/old"), 8U);
  EXPECT_EQ(cores_for("4:cpu,cpuacct:/old\n0::/new"), 2U);
}

}  // namespace
