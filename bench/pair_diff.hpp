// Enters and exits for the peers that tell only what overlaps now.
#ifndef KN_BENCH_PAIR_DIFF_HPP
#define KN_BENCH_PAIR_DIFF_HPP

#include "peer.hpp"

#include <algorithm>
#include <vector>

class pair_diff {
  public:
    void add(int a, int b) {
        present.push_back(static_cast<uint64_t>(std::min(a, b)) << 32 |
                          static_cast<uint64_t>(std::max(a, b)));
    }

    event_counts end_frame() {
        std::sort(present.begin(), present.end());
        long kept = 0;
        auto old = previous.begin();
        for (const uint64_t pair : present) {
            while (old != previous.end() && *old < pair)
                ++old;
            if (old != previous.end() && *old == pair) kept++;
        }
        const event_counts events = { static_cast<long>(present.size()) - kept,
                                      static_cast<long>(previous.size()) - kept };
        previous.swap(present);
        present.clear();
        return events;
    }

  private:
    std::vector<uint64_t> previous, present;
};

#endif
