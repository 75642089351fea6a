#pragma once

#include "peers/peer.hpp"
#include "results.hpp"

#include <riposte/catalog.hpp>

namespace riposte::bench {

/// Knights in pairs on level ground, who chain light attacks at each other without end.
class Melee {
public:
    explicit Melee(std::uint32_t ticks);

    /// Times whole ticks, the host's input included.
    [[nodiscard]] Measurement run(std::uint32_t fighters) const;
    [[nodiscard]] Measurement run_c(std::uint32_t fighters) const;
    /// The hurt capsules and the sweeps of the same ticks, or of the first few seconds, after a lead-in.
    [[nodiscard]] std::vector<MeleeFrame> record(std::uint32_t fighters) const;

private:
    Catalog catalog_;
    std::uint32_t ticks_;
};

/// Replays the frames in each form, and returns the fastest. As with us, a swing counts as one hit at most.
[[nodiscard]] Measurement replay(const MeleeForms& forms, std::span<const MeleeFrame> frames);

} // namespace riposte::bench
