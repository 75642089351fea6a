#include "effect/effect.hpp"

#include "command.hpp"
#include "film/film.hpp"
#include "output/terminal.hpp"
#include "output/words.hpp"
#include "range/caption.hpp"
#include "source.hpp"
#include "warnings.hpp"

#include <fmt/format.h>

#include <cmath>

namespace riposte::cli {
namespace {

constexpr float usual_seconds = 60.0F;
constexpr float endless_film_seconds = 4.0F;

/// An effect, or a lone system.
struct Subject {
    const EffectDef* effect = nullptr;
    std::vector<const ParticleSystemDef*> systems;

    /// Of a tag, only the file's name.
    [[nodiscard]] std::string short_name() const {
        const std::string& name = effect != nullptr ? effect->name : systems[0]->name;
        return std::filesystem::path(printable(name)).stem().string();
    }
    [[nodiscard]] std::string title() const {
        return effect != nullptr ? "Effect " + label(effect->id, effect->name)
                                 : "Particle system " + label(systems[0]->id, systems[0]->name);
    }
};

Subject subject_of(const Catalog& catalog, const EffectDef& effect) {
    Subject subject{&effect};
    for (const EffectPart& part : effect.parts) {
        const auto* system = catalog.row<ParticleSystemDef>(part.system.id);
        if (system != nullptr && std::ranges::count(subject.systems, system) == 0) {
            subject.systems.push_back(system);
        }
    }
    return subject;
}

std::vector<std::string_view> playable_names(const Content& content) {
    std::vector<std::string_view> names;
    const auto name_of = [](const auto& row) -> std::string_view { return row.name; };
    std::ranges::transform(content.effects, std::back_inserter(names), name_of);
    std::ranges::transform(content.particle_systems, std::back_inserter(names), name_of);
    return names;
}

constexpr std::string_view how_to_list = "`riposte show SOURCE --table effect` lists effects, and "
                                         "`--table particle_system` systems";

Result<Subject> subject_named(const Catalog& catalog, const std::string& wanted) {
    const std::vector<std::string_view> names = playable_names(catalog.content());
    return formats::complete_tag_name(names, wanted)
        .and_then([&](const std::string& name) -> Result<Subject> {
            if (const auto effect = catalog.find<EffectDef>(name)) {
                return subject_of(catalog, **effect);
            }
            if (const auto system = catalog.find<ParticleSystemDef>(name)) {
                return Subject{.systems = {*system}};
            }
            const std::string near = suggest(name, names);
            return fail("", fmt::format("there is no effect or particle system '{}'", name),
                        near.empty() ? std::string(how_to_list) : near);
        });
}

Result<Subject> find_subject(const Catalog& catalog, const EffectOptions& options) {
    const Content& content = catalog.content();
    if (options.name || options.source.sources.empty()) {
        return subject_named(catalog, options.name.value_or("explosion"));
    }
    if (content.effects.size() == 1) {
        return subject_of(catalog, content.effects.front());
    }
    if (content.effects.empty() && content.particle_systems.size() == 1) {
        return Subject{.systems = {&content.particle_systems.front()}};
    }
    if (content.effects.empty() && content.particle_systems.empty()) {
        return fail("", "the content has no effect and no particle system",
                    "`riposte show` lists what a file holds");
    }
    return fail("",
                fmt::format("the content has {} and {}", counted(content.effects.size(), "effect"),
                            counted(content.particle_systems.size(), "particle system")),
                fmt::format("choose one with --effect; {}", how_to_list));
}

/// How warnings name the rows that the subject uses.
std::vector<std::string> places_of(const Catalog& catalog, const Subject& subject) {
    std::vector<std::string> places;
    const auto add = [&](std::string_view table, const auto* row) {
        if (row != nullptr) {
            places.push_back(row_place(table, *row));
        }
    };
    add("effect", subject.effect);
    for (const ParticleSystemDef* system : subject.systems) {
        add("particle_system", system);
        add("point_physics", catalog.row<PointPhysicsDef>(system->physics.id));
        for (const ParticleType& type : system->types) {
            for (const ParticleState& state : type.particle_states) {
                add("point_physics", catalog.row<PointPhysicsDef>(state.physics.id));
                add("sprite_sheet", catalog.row<SpriteSheetDef>(state.sheet.id));
                add("sprite_sheet", catalog.row<SpriteSheetDef>(state.secondary.sheet.id));
            }
        }
    }
    return places;
}

/// Plays the subject from its start, as often as it is asked to.
struct Player {
    const Range& range;
    const Subject& subject;
    const EffectOptions& options;

    /// An attached effect points ahead, as from a muzzle, and a free one up, as from the ground.
    [[nodiscard]] EffectStart start() const {
        const HeldView view = options.third_person ? HeldView::third_person : HeldView::first_person;
        return {.effect = subject.effect != nullptr ? subject.effect->id : no_def,
                .system = subject.effect != nullptr ? no_def : subject.systems.front()->id,
                .placement = {.position = {0.0F, options.height, 0.0F},
                              .direction = options.attached ? Vec3(0, 0, 1) : Vec3(0, 1, 0),
                              .scale = options.scale,
                              .view = options.attached ? view : HeldView::not_held},
                .attached = options.attached};
    }

    [[nodiscard]] std::size_t updates_in(float seconds) const {
        return std::llround(double{seconds} * options.rate);
    }

    /// Calls `watch(effects, id)` after each update.
    template <class Watcher> [[nodiscard]] Result<> play(float seconds, Watcher watch) const {
        Result<Effects> effects = Effects::create(
            range.catalog(), {.tick_rate = options.rate, .seed = options.seed, .midpoint = options.midpoint});
        if (!effects) {
            return tl::unexpected(effects.error());
        }
        if (options.ground != Ground::none) {
            effects->add_mesh(range.level());
        }
        return effects->start(start()).map([&](EffectId id) {
            watch(*effects, id);
            while (effects->tick() < updates_in(seconds) && effects->is_playing(id)) {
                if (options.hold && effects->tick() == updates_in(*options.hold)) {
                    effects->stop(id);
                }
                effects->step();
                watch(*effects, id);
            }
        });
    }
};

Result<EffectRun> measure(const Player& player) {
    const float seconds = player.options.seconds.value_or(usual_seconds);
    const Vec3 origin = player.start().placement.position;
    EffectRun run{player.subject.title(), player.subject.systems, player.options.rate};
    std::vector<Particle> particles;
    Progress progress("playing", player.updates_in(seconds) + 1);
    const Result<> played = player.play(seconds, [&](const Effects& effects, EffectId id) {
        effects.read(particles);
        float reach = 0.0F;
        for (const Particle& particle : particles) {
            reach = std::max(reach, distance(particle.position, origin));
        }
        run.alive.push_back(effects.count(id));
        run.reach.push_back(reach);
        run.collisions += effects.collisions().size();
        run.dropped = effects.report().dropped;
        run.has_ended = !effects.is_playing(id);
        progress.advance();
    });
    return played.map([&] { return std::move(run); });
}

/// An effect that has ended is filmed up to its last particle, and one that has not for a few seconds.
Result<> draw(const Player& player, const EffectRun& run) {
    const EffectOptions& options = player.options;
    const auto last =
        std::find_if(run.alive.rbegin(), run.alive.rend(), [](std::uint32_t count) { return count != 0; });
    const float seconds = run.has_ended ? run.seconds_at(run.alive.rend() - last)
                                        : options.seconds.value_or(endless_film_seconds);
    FilmOptions film_options{.file = options.picture, .title = player.subject.short_name()};
    if (options.ground != Ground::none) {
        film_options.level = player.range.level();
    }
    return film(film_options, [&](const Watch& watch) {
        return player.play(seconds, [&](Effects& effects, EffectId /*id*/) {
            watch({.seconds = run.seconds_at(effects.tick()), .effects = &effects});
        });
    });
}

/// Says so where other options would show more.
void advise(const Subject& subject, const EffectOptions& options) {
    bool all_are_hidden = true;
    bool has_steady_jet = false;
    for (const ParticleSystemDef* system : subject.systems) {
        for (const ParticleType& type : system->types) {
            all_are_hidden &= !(options.third_person ? type.in_third_person : type.in_first_person);
            has_steady_jet |=
                type.states_loop != Looping::none && type.initial_count == 0 && type.jet.speed != 0.0F;
        }
    }
    if (options.attached && all_are_hidden) {
        diagnose("note", fmt::format("it makes no particles in this view; try --view {}",
                                     options.third_person ? "first" : "third"));
    } else if (!options.attached && has_steady_jet) {
        diagnose("note", "it has a jet that loops only while it is attached; try --attached");
    }
}

Result<> play_subject(const Range& range, const EffectOptions& options, std::span<const Problem> warnings) {
    const Result<Subject> subject = find_subject(range.catalog(), options);
    warn_about(subject ? places_of(range.catalog(), *subject) : std::vector<std::string>(), warnings,
               "shown when you play what they concern");
    if (!subject) {
        return tl::unexpected(subject.error());
    }
    if (subject->systems.empty()) {
        return fail(row_place("effect", *subject->effect), "it starts no particle system",
                    "choose one that does; a tag's loose particles, lights and sounds are not played");
    }
    const Player player{range, *subject, options};
    return measure(player).and_then([&](const EffectRun& run) {
        advise(*subject, options);
        return (options.picture.empty() ? Result<>() : draw(player, run)).map([&] {
            options.json ? print_effect_json(run) : print_effect(range.catalog(), run);
        });
    });
}

} // namespace

Result<> effect(const EffectOptions& options) {
    std::vector<Problem> warnings;
    return open_sources(options.source)
        .and_then([&](const formats::Sources& sources) { return sources.catalog(warnings); })
        .and_then([&](const Catalog& catalog) {
            warnings.insert(warnings.end(), catalog.warnings().begin(), catalog.warnings().end());
            return Range::create(catalog, {.ground = options.ground});
        })
        .and_then([&](const Range& range) { return play_subject(range, options, warnings); });
}

void declare_effect(Command& command) {
    static constexpr std::array<std::string_view, 2> views{"first", "third"};
    EffectOptions& options = command.runs(effect);
    command.sources(options.source);
    command.text("--effect", "ID", options.name, "An effect or a system, by id or name (the only one)");
    command.json(options.json);
    command.picture(options.picture, Draws::film, "Draw it");
    command.group("How it plays");
    command.flag("--attached", options.attached, "As on a weapon: it points ahead and may loop");
    command.number("--hold", "SECONDS", options.hold, 0.0F, 3600.0F, "Detach it after this long (never)");
    command.needs("--hold", "--attached");
    command.choice<bool>("--view", options.third_person, views, "How that weapon is seen (first)");
    command.flag("--midpoint", options.midpoint, "Take the middle of every range");
    command.number("--scale", "X", options.scale, 0.0F, 1000.0F, "For the types that scale with it (1)");
    command.choice<Ground>("--ground", options.ground, ground_names, "What lies at y = 0 (none)");
    command.number("--height", "Y", options.height, -farthest, farthest, "Of its origin (1.4)");
    command.clock(options, std::uint64_t{UINT64_MAX});
    command.examples(
        {"effect -o explosion.gif",
         R"(effect "tags/weapons/frag grenade/effects/explosion med.particle_system" -o frag.gif)",
         "effect tags --effect fp_defoliant3 --attached --hold 2 --rate 30"});
}

} // namespace riposte::cli
