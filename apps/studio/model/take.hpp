#pragma once

#include "fight/stage.hpp"
#include "film/framing.hpp"
#include "model/subject.hpp"
#include "range/chain.hpp"
#include "range/recorder.hpp"

#include <riposte/cues.hpp>

namespace riposte::studio {

/// One playing of a scene, which can be looked at in any tick.
///
/// A scout runs through it once, and leaves the log, the paths and a snapshot every half second. The playhead
/// is a second world, which gets to any tick from one of those.
class Take {
public:
    [[nodiscard]] static Result<std::unique_ptr<Take>> create(Staging staging);
    explicit Take(Staging staging);

    /// Does about a frame's share of what is left.
    void scout_ahead();
    [[nodiscard]] bool is_scouted() const;
    /// As far as it has been scouted.
    [[nodiscard]] std::uint64_t length() const { return scout_->world().tick(); }
    [[nodiscard]] const cli::Fight& fight() const { return fight_; }
    [[nodiscard]] const cli::Run& flights() const { return recorder_->run(); }
    [[nodiscard]] const std::vector<cli::Branch>& chain();
    [[nodiscard]] const cli::Framing& framing() const { return framing_; }
    /// Why it stopped early.
    [[nodiscard]] const Result<>& outcome() const { return outcome_; }

    /// Makes it one tick longer, in which the first fighter gets this input.
    void record(formats::Scene::Control control);

    /// Scouts as far as it needs to. It stops at the end.
    void seek(std::uint64_t wanted);
    [[nodiscard]] std::uint64_t tick() const { return playhead_->world().tick(); }
    [[nodiscard]] float seconds_at(std::uint64_t tick) const {
        return static_cast<float>(static_cast<double>(tick) / fight_.scene.rate);
    }
    [[nodiscard]] float now() const { return seconds_at(tick()); }
    [[nodiscard]] std::uint64_t tick_at(float seconds) const {
        return cli::ticks_in(std::max(seconds, 0.0F), scout_->world());
    }
    [[nodiscard]] cli::Stage& stage() { return *playhead_; }
    [[nodiscard]] const cli::Stage& stage() const { return *playhead_; }
    [[nodiscard]] Effects& effects() { return *effects_; }
    [[nodiscard]] const render::Portrayer& portrayer() const { return portrayer_; }
    /// Differs for every `Effects` that there has been, as a renderer must forget the images of the last.
    [[nodiscard]] std::size_t effects_serial() const { return effects_serial_; }

private:
    Result<> set_up();
    Result<> start_effects();
    void measure_effect();
    /// Returns the work done, in bullets.
    std::size_t scout_step();
    void add_mark();
    void frame_action();

    cli::Fight fight_;
    std::optional<EffectStart> effect_;
    Result<> outcome_;

    std::optional<cli::Stage> scout_;
    std::optional<cli::Recorder> recorder_;
    std::vector<cli::Stage::Mark> marks_;
    std::uint64_t ticks_between_marks_ = 1;
    std::size_t mark_bytes_ = 0;
    std::uint32_t most_bullets_ = 0;
    std::optional<std::uint64_t> end_; ///< Once it is known.
    cli::Framing framing_;
    std::vector<cli::Branch> chain_;
    std::size_t chained_flights_ = 0;

    std::optional<cli::Stage> playhead_;
    std::optional<Effects> effects_;
    std::size_t effects_serial_ = 0;
    CuePlayer cues_;
    render::Portrayer portrayer_;
};

} // namespace riposte::studio
