#include "model/session.hpp"

#include "fight/duel.hpp"
#include "output/terminal.hpp"
#include "output/words.hpp"

#include <riposte/formats/files.hpp>

#include <fmt/format.h>

#include <chrono>
#include <utility>

namespace riposte::studio {
namespace {

namespace fs = std::filesystem;
using Kind = Subject::Kind;

constexpr float longest_frame = 0.25F; // A slower one makes time run slow.
constexpr float pause_between_loops = 0.3F;
constexpr float longest_recording = 3'600.0F;
constexpr float seconds_between_watches = 0.2F;
constexpr std::size_t most_spells = 5;

Subject first_subject() {
    return {Kind::shot, {"spell", id_from_name("Cinder Bloom")}};
}

/// The first row that can be played of those that `after` has and `before` has not.
std::optional<RowKey> first_new_row(const Tables& before, const Tables& after) {
    for (const char* name :
         {"spell", "pattern", "bullet", "fighter", "weapon", "effect", "particle_system"}) {
        const Table& table = after[name];
        for (std::size_t row = 0; row < table.size(); ++row) {
            const RowKey key{table.name, table.id(row)};
            const auto* action = after.row<ActionDef>(key);
            const bool is_new =
                !before.has(key) && (table.row_name(row).empty() || !before[name].find(table.row_name(row)));
            if (is_new && (action == nullptr || action->bullet.id != no_def)) {
                return key;
            }
        }
    }
    return std::nullopt;
}

} // namespace

Result<> Session::open(Files files) {
    if (take_ == nullptr) { // The pack comes first, so that it is known what the files add.
        if (Result<> read = document_.read({}); !read) {
            return read;
        }
    }
    const Tables known(tables().content());
    const std::size_t known_scenes = document_.files().scenes.size();
    const bool is_read = take_ == nullptr && files.all().empty();
    return (is_read ? Result<>() : document_.read(std::move(files))).and_then([&] {
        broken_file_.reset();
        restore_draft();
        const std::size_t subjects_before = subjects_;
        if (const std::size_t scenes = document_.files().scenes.size(); scenes > known_scenes) {
            play(subject_of(document_.library().scenes[scenes - 1]));
        } else if (const std::optional<RowKey> row = first_new_row(known, tables())) {
            select(*row);
        }
        if (subjects_ == subjects_before && (take_ == nullptr || !restage())) {
            play(first_subject());
        }
        return take_ != nullptr ? Result<>() : fail("", notice_.text);
    });
}

void Session::keep_recording(std::uint64_t ticks) {
    if (subject_.kind == Kind::arena && take_has_subject_) {
        recorded_ticks_ = std::min(ticks, take_->length());
        controls_ = take_->fight().scene.fighter[0].controls;
        std::erase_if(controls_, [&](const auto& control) {
            return control.tick > 0 && std::cmp_greater_equal(control.tick, recorded_ticks_);
        });
    }
}

Result<> Session::restage(std::uint64_t ticks) {
    keep_recording(ticks);
    return stage(document_, subject_, setup_, inspected_)
        .and_then([&](Staging staging) {
            if (subject_.kind == Kind::arena) {
                staging.scene.fighter[0].controls = controls_;
                staging.scene.seconds = static_cast<float>(recorded_ticks_) / staging.scene.rate;
            }
            return Take::create(std::move(staging));
        })
        .map([&](std::unique_ptr<Take> take) {
            take->seek(take_has_subject_ ? take_->tick() : 0);
            take->scout_ahead();
            take_ = std::move(take);
            subjects_ += std::exchange(take_has_subject_, true) ? 0 : 1;
            ++takes_;
            plays_as_recorded_.reset();
            unplayable_.reset();
        });
}

void Session::show_change() {
    ghost_ = take_->flights().flights;
    if (const Result<> staged = restage(); !staged) {
        unplayable_ = staged.error();
    }
}

void Session::switch_arena() {
    if (subject_.row.table == "spell" && std::ranges::count(setup_.spells, subject_.row) == 0) {
        setup_.spells.resize(most_spells - 1);
        setup_.spells.push_back(subject_.row);
    }
    play(subject_.kind == Kind::arena ? before_arena_ : Subject{.kind = Kind::arena});
    if (subject_.kind == Kind::arena) {
        seek(UINT64_MAX);
    }
}

void Session::play(const Subject& subject) {
    keep_recording(UINT64_MAX);
    if (subject.kind != subject_.kind) {
        setup_.wall.reset(); // Where it suits a swing, it would be in the way of a spell.
    }
    const Subject last = std::exchange(subject_, subject);
    take_has_subject_ = false;
    if (!attempt(restage())) {
        subject_ = last;
        take_has_subject_ = take_ != nullptr;
        return;
    }
    before_arena_ = subject_.kind != Kind::arena ? subject_ : before_arena_;
    ghost_.clear();
    is_playing = true;
    spare_seconds_ = 0.0F;
    let_go();
    const SceneFile* file = scene_of(document_, subject_);
    if (file != nullptr && !file->scene.replay.edits.empty() && document_.changed_fields() == 0) {
        adopt_edits_of(file->scene);
        ghost_.clear();
    }
    if (!subject_.row.table.empty()) {
        inspect(heart_of(tables(), subject_));
    } else if (!take_->fight().cast.fighters.empty()) {
        inspect({"fighter", take_->fight().cast.fighters[0].kind});
    } else if (!take_->fight().cast.emitters.empty()) {
        const auto [bullet, pattern] = take_->fight().cast.emitters[0];
        inspect(bullet != no_def ? RowKey{"bullet", bullet} : RowKey{"pattern", pattern});
    }
}

void Session::select(RowKey row) {
    const std::optional<Subject> subject = subject_for(tables(), row);
    if (subject) {
        play(*subject);
    }
    if (!subject || subject->row != row || row.table == "move_set") {
        inspect(row);
    }
}

void Session::import(const formats::Wanted& row) {
    attempt(document_.provide(row).map([&](RowKey key) { select(key); }));
}

void Session::arrange(const Setup& setup) {
    const Setup old = std::exchange(setup_, setup);
    ghost_.clear();
    if (!attempt(restage(0))) {
        setup_ = old;
    }
}

void Session::inspect(RowKey row) {
    if (row != inspected_ && tables().has(inspected_)) {
        visited_.push_back(inspected_);
    }
    inspected_ = row;
}

void Session::go_back() {
    if (can_go_back()) {
        inspected_ = visited_.back();
        visited_.pop_back();
    }
}

void Session::edit(FieldKey key, const FieldValue& value) {
    const FieldInfo& field = *tables()[key.row.table].fields[key.field];
    if (const Result<> checked = field.check(value); !checked) {
        attempt(fail(std::string(field.name) + checked.error().place, checked.error().cause,
                     checked.error().fix));
        return;
    }
    const FieldValue old = tables().get(key);
    std::vector<cli::Flight> flights = document_.is_in_step() ? ghost_ : take_->flights().flights;
    document_.set(key, value);
    const Result<> staged = restage();
    // While the subject cannot be played, an edit need only leave the content sound.
    if (staged || (unplayable_ && bake(tables().needed_by({key.row})))) {
        ghost_ = std::move(flights);
    } else {
        attempt(staged);
        document_.set(key, old);
    }
}

void Session::undo() {
    if (const std::optional<RowKey> row = document_.undo()) {
        inspect(*row);
        show_change();
    }
}

void Session::redo() {
    if (const std::optional<RowKey> row = document_.redo()) {
        inspect(*row);
        show_change();
    }
}

bool Session::adopt(const std::string& edits, bool is_draft) {
    return attempt(document_.adopt(edits, is_draft).map([&](std::size_t count) {
        if (count > 0) {
            tell(fmt::format("Made {} {}. Ctrl+Z undoes that.", cli::counted(count, "change"),
                             is_draft ? "that had not been saved" : "of the replay"));
        }
    }));
}

void Session::adopt_edits_of(const formats::Scene& replay) {
    if (adopt(replay.replay.edits.empty() ? "format = 1" : replay.replay.edits, false)) {
        show_change();
    }
}

Result<> Session::save(const fs::path& file) {
    return document_.save(file).map([&] {
        drafts_.discard();
        tell(
            fmt::format("Saved {} to {}", cli::counted(document_.changed_fields(), "change"), file.string()));
    });
}

/// One that cannot be restored is set aside, where the next does not overwrite it.
void Session::restore_draft() {
    const std::optional<fs::path> file = drafts_.left_for(document_.files());
    if (!file) {
        return;
    }
    const Result<std::string> text = formats::read_file(*file);
    if (text && adopt(*text, true)) {
        attempt(keep_draft());
        drafts_.claim(*file);
    } else if (text) {
        const fs::path aside = fs::path(*file).replace_extension(".kept.toml");
        std::error_code stuck;
        fs::rename(*file, aside, stuck);
        notice_.text = fmt::format("Unsaved changes could not be restored, and are in {}: {}", aside.string(),
                                   notice_.text);
    }
}

void Session::seek(std::uint64_t tick) {
    let_go();
    spare_seconds_ = 0.0F;
    take_->seek(tick);
}

void Session::record(std::uint64_t ticks) {
    for (std::uint64_t i = 0; i < ticks && take_->seconds_at(take_->length() + 1) < longest_recording; ++i) {
        take_->record(pilot_());
    }
}

void Session::step(int ticks) {
    is_playing = false;
    if (is_piloted() && ticks > 0) {
        record(ticks);
    } else {
        seek(static_cast<std::uint64_t>(
            std::max(static_cast<std::int64_t>(take_->tick()) + ticks, std::int64_t{0})));
    }
}

void Session::toggle_playing() {
    is_playing = !is_playing;
    if (is_playing && !is_piloted() && take_->tick() == take_->length()) {
        seek(0);
    }
}

void Session::take_over(std::function<formats::Scene::Control()> pilot) {
    if (subject_.kind == Kind::arena &&
        (take_->tick() == take_->length() || attempt(restage(take_->tick())))) {
        pilot_ = std::move(pilot);
    }
}

/// The hash is the one that the files give, which is what whoever plays the replay will have.
Result<formats::Scene> Session::replay_from_files() const {
    formats::Scene scene = take_->fight().scene;
    scene.sources.clear();
    const formats::SourcePaths& paths = document_.files().content;
    for (const auto* list : {&paths.sources, &paths.definitions, &paths.names, &paths.rules}) {
        std::ranges::transform(*list, std::back_inserter(scene.sources),
                               [](const fs::path& path) { return path.string(); });
    }
    return document_.changes()
        .and_then([&](const std::string& changes) {
            scene.replay.edits =
                document_.changed_fields() > 0 || !document_.files().overlay.empty() ? changes : "";
            return cli::load_cast(scene, {});
        })
        .and_then([&](cli::Cast cast) { return cli::play(scene, std::move(cast)); })
        .map([&](const cli::Fight& fight) {
            scene.replay.hash = cli::hash_text(fight.hash);
            return std::move(scene);
        });
}

bool Session::plays_as_recorded() {
    const std::string& recorded = take_->fight().scene.replay.hash;
    if (recorded == cli::hash_text(take_->fight().hash)) {
        return true;
    }
    // Beside a game, rows of the pack have other ids here than in `run`, and so the same play has another
    // hash.
    if (!plays_as_recorded_ && !document_.is_in_step()) {
        const Result<formats::Scene> again = replay_from_files();
        plays_as_recorded_ = again && again->replay.hash == recorded;
    }
    return plays_as_recorded_.value_or(false);
}

Result<> Session::save_replay(const fs::path& file) {
    if (file.extension() != ".replay") {
        return fail(file.string(), "that is no name for a replay", "end it in .replay");
    }
    if (take_->length() == 0) {
        return fail("", "nothing has been recorded", "play first");
    }
    return replay_from_files()
        .and_then([&](const formats::Scene& scene) { return formats::write_scene(scene, file); })
        .and_then([&](const std::string& text) { return formats::write_file(file, text); })
        .and_then([&] {
            Files files = document_.files();
            files.add(file);
            return document_.read(std::move(files));
        })
        .map(
            [&] { tell(fmt::format("Saved the replay to {}. It is now among the scenes.", file.string())); });
}

void Session::play_on(float seconds) {
    spare_seconds_ += std::min(seconds, longest_frame) * speed;
    const float tick_seconds = take_->seconds_at(1);
    const auto due = static_cast<std::uint64_t>(spare_seconds_ / tick_seconds);
    const bool is_at_end = take_->tick() == take_->length() && take_->is_scouted();
    if (is_piloted() || !is_at_end) {
        spare_seconds_ -= static_cast<float>(due) * tick_seconds;
    }
    if (is_piloted()) {
        record(due);
    } else if (!is_at_end) {
        take_->seek(take_->tick() + due);
    } else if (!loops || subject_.kind == Kind::arena) {
        is_playing = false;
    } else if (spare_seconds_ > pause_between_loops * speed) {
        seek(0);
    }
}

void Session::watch_files(float seconds) {
    until_watch_ -= seconds;
    if (until_watch_ > 0.0F || document_.is_in_step()) {
        return;
    }
    const auto start = std::chrono::steady_clock::now();
    const bool changed = document_.files_changed();
    // A folder of thousands of files is looked through less often.
    until_watch_ =
        std::max(seconds_between_watches,
                 50 * std::chrono::duration<float>(std::chrono::steady_clock::now() - start).count());
    if (!changed) {
        return;
    }
    if (const Result<> read = document_.read(document_.files()); !read) {
        broken_file_ = read.error();
        return;
    }
    broken_file_.reset();
    show_change();
    tell("Reloaded the files");
}

void Session::advance(float seconds) {
    notice_.seconds_left -= seconds;
    watch_files(seconds);
    take_->scout_ahead();
    if (!take_->outcome()) {
        unplayable_ = take_->outcome().error();
    }
    if (is_playing) {
        play_on(seconds);
    }
    if (drafts_.is_due(document_, seconds)) {
        attempt(keep_draft());
    }
}

void Session::tell(std::string text) {
    notice_ = {std::move(text), false, 4.0F};
}

bool Session::attempt(const Result<>& result) {
    if (!result) {
        notice_ = {result.error().text(), true, 8.0F};
    }
    return result.has_value();
}

} // namespace riposte::studio
