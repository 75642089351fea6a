#include "fuzz/host.hpp"

#include "fuzz/play.hpp"
#include "fuzz/seeds.hpp"

#include <riposte/fields.hpp>

#include <cmath>
#include <random>

namespace riposte::fuzz {
namespace {

/// Reads bytes as choices. Past their end each is the first, and that is the harmless one.
class Script {
public:
    explicit Script(std::string_view bytes) : rest_(bytes) {}

    [[nodiscard]] bool is_over() const { return rest_.empty(); }

    std::size_t below(std::size_t count) {
        const auto byte = static_cast<std::uint8_t>(is_over() ? 0 : rest_.front());
        rest_.remove_prefix(is_over() ? 0 : 1);
        return byte % count;
    }
    template <class List> auto& pick(List& list) { return list[below(list.size())]; }

    float extreme() {
        using Float = std::numeric_limits<float>;
        constexpr std::array values{0.0F,
                                    1.0F,
                                    Float::denorm_min(),
                                    1e-38F,
                                    1e-19F,
                                    1e-6F,
                                    1e3F,
                                    limits::speed,
                                    limits::coordinate,
                                    1e19F,
                                    Float::max(),
                                    unlimited,
                                    Float::quiet_NaN()};
        const float value = pick(values);
        return below(3) == 2 ? -value : value;
    }
    float number(float usual) { return below(4) == 3 ? extreme() : usual; }
    Vec3 vector(Vec3 usual) {
        return below(2) == 0 ? usual : Vec3{number(usual.x), number(usual.y), number(usual.z)};
    }
    Quat rotation() { return Quat{number(1), number(0), number(0), number(0)}; }
    Pose pose() { return {vector({0, 0, 1}), rotation()}; }
    Shape shape() {
        return {Shape::Type(below(2)), vector({0, 1, 0}), vector({1, 1, 1}), number(0.3F), rotation()};
    }

private:
    std::string_view rest_;
};

/// Changes one number within the value, mostly to an end of its valid range.
class Spoiler {
public:
    Spoiler(Script& script, const FieldInfo& field) : script_(script), field_(field) {}

    void operator()(float& number) {
        const std::array values{static_cast<float>(field_.min), static_cast<float>(field_.max),
                                script_.extreme()};
        number = script_.pick(values);
    }
    void operator()(std::int32_t& number) {
        const std::array values{field_.min, field_.max, field_.min - 1, field_.max + 1};
        number = static_cast<std::int32_t>(std::clamp<double>(script_.pick(values), INT32_MIN, INT32_MAX));
    }
    void operator()(bool& flag) { flag = !flag; }
    void operator()(Choice& choice) {
        choice.index = static_cast<std::uint8_t>(script_.below(field_.choices.size() + 1));
    }
    void operator()(Vec3& vector) { (*this)(vector[static_cast<int>(script_.below(3))]); }
    void operator()(Quat& rotation) { rotation = script_.rotation(); }
    void operator()(Ref& /*ref*/) {}
    void operator()(std::string& /*name*/) {}
    void operator()(Record& record) {
        const std::size_t index = script_.below(record.values.size());
        std::visit(Spoiler(script_, field_.record().fields[index]), record.values[index]);
    }
    template <class T> void operator()(std::vector<T>& list) {
        if (!list.empty()) {
            (*this)(script_.pick(list));
        }
    }

private:
    Script& script_;
    const FieldInfo& field_;
};

template <class Def> void spoil(Def& def, Script& script) {
    const std::span<const Field<Def>> all = fields<Def>();
    const Field<Def>& field = script.pick(all);
    FieldValue value = field.get(def);
    std::visit(Spoiler(script, field), value);
    field.set(def, value);
}

Result<Catalog> spoiled_catalog(Script& script) {
    Content content = seeds::catalog().content();
    std::vector<std::function<void()>> edits{[&] { spoil(content.rules, script); }};
    for_each_table(content, [&](std::string_view /*name*/, auto& rows) {
        for (auto& row : rows) {
            edits.emplace_back([&] { spoil(row, script); });
        }
    });
    const std::size_t count = script.below(8);
    for (std::size_t done = 0; done < count; ++done) {
        script.pick(edits)();
    }
    return count == 0 ? seeds::catalog() : bake(std::move(content));
}

class Host {
public:
    Host(Script& script, const Catalog& catalog)
        : script_(script), content_(catalog.content()), world_(make_world(catalog)),
          effects_(make_effects(catalog)), bodies_(populate(world_)) {
        bodies_.push_back(world_.add_body({{Shape::sphere({0, 1, 3}, 0.5F)}}).value());
        start_effect();
    }

    void run() {
        constexpr std::array calls{&Host::step,         &Host::add_level,      &Host::add_body,
                                   &Host::move_body,    &Host::add_fighter,    &Host::lead_fighter,
                                   &Host::fire,         &Host::steer,          &Host::sweep,
                                   &Host::start_effect, &Host::move_effect,    &Host::draw,
                                   &Host::fire_pattern, &Host::change_bullets, &Host::change_field};
        for (int made = 0; made < 40 && !script_.is_over(); ++made) {
            (this->*script_.pick(calls))();
        }
        for (int steps = 0; steps < 4; ++steps) {
            step_soundly(effects_);
        }
        play(world_, bodies_, 8);
    }

private:
    template <class Id> static void keep(const Result<Id>& made, std::vector<Id>& ids) {
        if (made) {
            ids.push_back(*made);
        }
    }
    BodyId body() { return script_.pick(bodies_); }
    Placement placement() {
        return {.position = script_.vector({0, 1, 0}),
                .direction = script_.vector({0, 1, 0}),
                .velocity = script_.vector({1, 0, 0}),
                .scale = script_.number(1)};
    }

    void step() {
        step_soundly(world_, bodies_);
        step_soundly(effects_);
    }
    void add_level() {
        const std::array corners{script_.vector({-3, 0.5F, 0}), script_.vector({3, 0.5F, 0}),
                                 script_.vector({0, 2, 3})};
        const std::array<std::uint32_t, 3> indices{0, 1, 2};
        if (const Result<Mesh> mesh = Mesh::build({corners, indices})) {
            world_.add_mesh(*mesh);
            effects_.add_mesh(*mesh);
        }
    }
    void add_body() {
        keep(world_.add_body({.shapes = {script_.shape()},
                              .pose = script_.pose(),
                              .aim_point = script_.vector({0, 1, 0})}),
             bodies_);
    }
    void move_body() {
        const BodyId id = body();
        const std::array shapes{script_.shape()};
        world_.pose_shapes(id, shapes);
        const auto move = script_.below(2) == 0 ? &World::move_body : &World::teleport_body;
        (world_.*move)(id, script_.pose());
    }
    void add_fighter() {
        const FighterDef& def = script_.pick(content_.fighters);
        keep(world_.add_fighter({.fighter = def.id,
                                 .position = script_.vector({1, 0, 0}),
                                 .facing = script_.vector({-1, 0, 0}),
                                 .opponent = def.opponent.id}),
             bodies_);
    }
    void lead_fighter() {
        const BodyId id = body();
        world_.set_input(id, {.stick = script_.vector({0, 0, 1}),
                              .pressed = static_cast<Buttons>(1U << script_.below(16)),
                              .target = body(),
                              .spell = static_cast<std::uint32_t>(script_.below(3))});
        world_.set_vitals(id, {script_.number(99), script_.number(9), script_.number(50)});
        const std::array bones{script_.pose(), script_.pose()};
        world_.pose_fighter(id, std::span(bones).first(script_.below(3)));
        std::ignore = world_.nearest_enemy(id, script_.number(9));
    }
    void fire() {
        const std::array muzzles{Muzzle{script_.vector({1, 1, 0}), script_.vector({0, 0, 1})}};
        std::ignore = world_.fire({.bullet = script_.pick(content_.bullets).id,
                                   .muzzle = {script_.vector({0, 1, -1}), script_.vector({0, 0, 1})},
                                   .more_muzzles = muzzles,
                                   .owner = body(),
                                   .target = body(),
                                   .hold = script_.number(0),
                                   .power = script_.number(1)});
    }
    void fire_pattern() {
        const Result<Volley> volley = world_.fire({.muzzle = {script_.vector({0, 1, -1})},
                                                   .point = script_.vector({0, 1, 3}),
                                                   .pattern = script_.pick(content_.patterns).id,
                                                   .spin = script_.number(9),
                                                   .start = {script_.number(0), script_.number(unlimited)}});
        if (volley) {
            world_.change_spawn_point(volley->cast,
                                      {.muzzle = Muzzle{script_.vector({0, 1, 0}), script_.vector({1, 0, 0})},
                                       .point = script_.vector({0, 1, 3}),
                                       .spin = script_.number(0)});
        }
    }
    template <class T> std::optional<T> perhaps(T value) {
        return script_.below(3) == 2 ? std::optional(value) : std::nullopt;
    }
    void steer() {
        const BulletId id = world_.bullet_at(static_cast<std::uint32_t>(script_.below(16)));
        world_.steer(id, {.position = perhaps(script_.vector({0, 1, 0})),
                          .velocity = perhaps(script_.vector({0, 0, 9})),
                          .target = perhaps(body()),
                          .direction = perhaps(script_.vector({1, 0, 0})),
                          .speed = perhaps(script_.number(3)),
                          .point = perhaps(script_.vector({0, 1, 3})),
                          .kind = perhaps(script_.pick(content_.bullets).id),
                          .power = perhaps(script_.number(1))});
    }
    void change_bullets() {
        const BulletFilter filter{.centre = script_.vector({0, 1, 0}), .radius = script_.number(3)};
        world_.signal(id_from_name("go"), filter);
        const auto change = script_.below(2) == 0 ? &World::launch_bullets : &World::clear_bullets;
        (world_.*change)(filter);
    }
    void change_field() {
        const std::array members{GroupMember{body()}, GroupMember{.point = script_.vector({0, 1, 3})}};
        world_.set_members(id_from_name("swarm"), members);
        world_.set_view(ViewBox{script_.vector({-9, -9, -9}), script_.vector({9, 9, 9}), script_.number(1)});
        const BodyId id = body();
        world_.set_graze(id, script_.number(1));
        std::ignore = world_.change_body(id, {.shapes = {script_.shape()}, .pose = script_.pose()});
    }
    void sweep() {
        const Contact contact = world_.sweep({script_.vector({0, 1, -5}), script_.vector({0, -1, 9}),
                                              script_.number(0.1F), script_.vector({0, 0, 0})});
        require(!contact ||
                    std::isfinite(contact.fraction + contact.depth + dot(contact.point, contact.normal)),
                "a contact is finite");
    }
    void start_effect() {
        const std::array markers{Marker{script_.vector({1, 1, 0}), script_.vector({0, 1, 0})}};
        EffectStart start{.effect = content_.effects.front().id,
                          .placement = placement(),
                          .attached = script_.below(2) == 1,
                          .tint = {script_.vector({1, 1, 1}), script_.number(1)},
                          .light = script_.vector({1, 1, 1})};
        start.placement.more_markers = markers;
        keep(effects_.start(start), playing_);
    }
    void move_effect() {
        effects_.set_weather({script_.vector({1, 0, 0}), script_.vector({0, 0, 1}), script_.number(0.5F)});
        effects_.move(script_.pick(playing_), placement());
        // A long seek is slow and meant to be, so only the short and the refused are tried.
        const double age = script_.number(0.2F);
        effects_.seek(script_.pick(playing_), age == 1e3 ? 1 : age);
        effects_.advance(script_.number(0.1F));
    }
    void draw() {
        draw_soundly(effects_,
                     {script_.vector({0, 1, 5}), script_.vector({0, 0, -1}), script_.vector({0, 1, 0}),
                      script_.number(0.001F), script_.number(5), script_.number(50)});
    }

    Script& script_;
    const Content& content_;
    World world_;
    Effects effects_;
    std::vector<BodyId> bodies_;
    std::vector<EffectId> playing_{EffectId{}};
};

} // namespace

Result<> misuse(std::string_view bytes) {
    Script script(bytes);
    return spoiled_catalog(script).map([&](const Catalog& catalog) { Host(script, catalog).run(); });
}

std::string careless_script(unsigned seed) {
    std::mt19937 random(seed);
    std::string bytes(300, '\0');
    std::ranges::generate(bytes, [&] { return static_cast<char>(random()); });
    return bytes;
}

} // namespace riposte::fuzz
