#pragma once

#include "model/drafts.hpp"
#include "model/take.hpp"

namespace riposte::studio {

/// A message for the user.
struct Notice {
    std::string text;
    bool is_error = false;
    float seconds_left = 0.0F;
};

/// All that the studio is, without its window: what is open, what plays and what is being edited.
class Session {
public:
    /// Unsaved work is kept in `drafts`, a folder. With none, it is not.
    explicit Session(std::filesystem::path drafts = {}) : drafts_(std::move(drafts)) {}

    /// Reads these files in place of the present ones. What the last of them holds begins to play.
    [[nodiscard]] Result<> open(Files files);
    /// Moves time on, reloads what has changed on disk, and keeps the draft up to date.
    void advance(float seconds);

    [[nodiscard]] Document& document() { return document_; }
    [[nodiscard]] const Tables& tables() const { return document_.tables(); }
    [[nodiscard]] const Subject& subject() const { return subject_; }
    [[nodiscard]] const Setup& setup() const { return setup_; }
    [[nodiscard]] Take& take() { return *take_; }
    /// These count up: with each new take, and with each that has a new subject.
    [[nodiscard]] std::size_t takes() const { return takes_; }
    [[nodiscard]] std::size_t subjects() const { return subjects_; }
    /// The flights from before the last change.
    [[nodiscard]] const std::vector<cli::Flight>& ghost() const { return ghost_; }
    /// Why the files on disk or the subject are not what is shown.
    [[nodiscard]] const std::optional<Problem>& trouble() const {
        return broken_file_ ? broken_file_ : unplayable_;
    }

    /// One that cannot be played is refused with a notice.
    void play(const Subject& subject);
    /// Inspects the row, and plays what shows it.
    void select(RowKey row);
    /// Goes to the arena, which keeps its recording meanwhile, or back to what played before.
    void switch_arena();
    void import(const formats::Wanted& row);
    void arrange(const Setup& setup);

    [[nodiscard]] RowKey inspected() const { return inspected_; }
    void inspect(RowKey row);
    [[nodiscard]] bool can_go_back() const { return !visited_.empty(); }
    void go_back();

    /// A value that the content cannot hold is refused with a notice.
    void edit(FieldKey key, const FieldValue& value);
    void undo();
    void redo();
    /// Makes the content what it was when the replay was recorded, as one step that can be undone.
    void adopt_edits_of(const formats::Scene& replay);
    [[nodiscard]] Result<> save(const std::filesystem::path& file);
    [[nodiscard]] Result<> keep_draft() { return drafts_.keep(document_); }
    void give_up_unsaved_work() { drafts_.give_up(); }

    void seek(std::uint64_t tick);
    void step(int ticks);
    /// From the end, it plays again from the start.
    void toggle_playing();
    bool is_playing = true;
    bool loops = true;
    float speed = 1.0F;

    /// In the arena: from the playhead on, `pilot` gives the player's input in place of what was recorded.
    void take_over(std::function<formats::Scene::Control()> pilot);
    void let_go() { pilot_ = nullptr; }
    [[nodiscard]] bool is_piloted() const { return pilot_ != nullptr; }
    /// Writes the arena's recording as a scene that `riposte run` plays.
    [[nodiscard]] Result<> save_replay(const std::filesystem::path& file);
    /// Of a replay that has been scouted.
    [[nodiscard]] bool plays_as_recorded();

    void tell(std::string text);
    /// Tells of a failure, and returns whether there was none.
    bool attempt(const Result<>& result);
    [[nodiscard]] const Notice& notice() const { return notice_; }

private:
    [[nodiscard]] Result<formats::Scene> replay_from_files() const;
    /// Keeps the playhead and, in the arena, the first `ticks` of the recording.
    Result<> restage(std::uint64_t ticks = UINT64_MAX);
    void keep_recording(std::uint64_t ticks);
    void show_change();
    void record(std::uint64_t ticks);
    void play_on(float seconds);
    void watch_files(float seconds);
    bool adopt(const std::string& edits, bool is_draft);
    void restore_draft();

    Document document_;
    Subject subject_;
    Subject before_arena_;
    Setup setup_;
    /// The arena's input and its length in ticks, as of the last time that it was staged or left.
    std::vector<formats::Scene::Control> controls_{{}};
    std::uint64_t recorded_ticks_ = 0;
    std::unique_ptr<Take> take_;
    bool take_has_subject_ = false;
    std::size_t takes_ = 0;
    std::optional<bool> plays_as_recorded_; ///< Of this take, once it is known.
    std::size_t subjects_ = 0;
    std::vector<cli::Flight> ghost_;
    RowKey inspected_;
    std::vector<RowKey> visited_;
    std::function<formats::Scene::Control()> pilot_;

    std::optional<Problem> broken_file_;
    std::optional<Problem> unplayable_;
    Notice notice_;
    float spare_seconds_ = 0.0F;
    float until_watch_ = 0.0F;
    Drafts drafts_;
};

} // namespace riposte::studio
