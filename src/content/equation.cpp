#include "content/equation.hpp"

#include <riposte/content.hpp>

#include <algorithm>
#include <array>
#include <charconv>
#include <numbers>
#include <optional>

namespace riposte {
namespace {

using Op = Equation::Op;

constexpr std::size_t most_characters = 1000;

struct Word {
    std::string_view name;
    Equation::Instruction meaning;
};

constexpr auto words = std::to_array<Word>({
    {"t", {Op::time, 1.0F}},
    {"x", {Op::time, 3.0F}}, // BulletUpHell's, which rises by 0.05 in each of 60 ticks.
    {"pi", {Op::number, std::numbers::pi_v<float>}},
    {"tau", {Op::number, 2.0F * std::numbers::pi_v<float>}},
    {"sin", {Op::sin}},
    {"cos", {Op::cos}},
    {"tan", {Op::tan}},
    {"abs", {Op::abs}},
    {"sqrt", {Op::sqrt}},
    {"floor", {Op::floor}},
    {"sign", {Op::sign}},
    {"exp", {Op::exp}},
    {"log", {Op::log}},
    {"mod", {Op::mod}},
    {"pow", {Op::pow}},
    {"min", {Op::min}},
    {"max", {Op::max}},
});

std::size_t operands_of(Op op) {
    return (op >= Op::negate ? 1 : 0) + (op >= Op::add ? 1 : 0);
}

bool is_letter(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

/// Recursive descent. After the first problem it has no text left, and so unwinds.
class Parser {
public:
    explicit Parser(std::string_view text) : text_(text), rest_(text) {}

    Result<Equation> parse() {
        skip(0);
        if (!rest_.empty()) {
            sum();
        }
        if (!rest_.empty()) {
            refuse("an operator is missing", "write 2 * t for 2t, and a point in 1.5");
        }
        return problem_ ? tl::unexpected(*problem_) : Result<Equation>(equation_);
    }

private:
    void skip(std::size_t count) {
        rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\r\n", count), rest_.size()));
    }

    bool take(std::string_view token) {
        const bool is_next = rest_.starts_with(token);
        skip(is_next ? token.size() : 0);
        return is_next;
    }

    void expect(std::string_view token) {
        if (!take(token)) {
            refuse("'" + std::string(token) + "' is missing", "add it");
        }
    }

    void refuse(const std::string& cause, std::string fix) {
        if (!problem_) {
            const std::string at = std::to_string(text_.size() - rest_.size() + 1);
            problem_ = {"", cause + (rest_.empty() ? " at the end" : " at character " + at), std::move(fix)};
        }
        rest_ = {};
    }

    void emit(Equation::Instruction instruction) {
        equation_.code.push_back(instruction);
        depth_ = depth_ + 1 - operands_of(instruction.op);
        if (depth_ > Equation::most_depth) {
            refuse("it is nested too deeply", "simplify it");
        }
    }

    void sum() {
        product();
        for (bool adds = take("+"); adds || take("-"); adds = take("+")) {
            product();
            emit({adds ? Op::add : Op::subtract});
        }
    }

    void product() {
        signed_power();
        for (bool multiplies = take("*"); multiplies || take("/"); multiplies = take("*")) {
            signed_power();
            emit({multiplies ? Op::multiply : Op::divide});
        }
    }

    void signed_power() {
        if (take("-")) {
            signed_power();
            emit({Op::negate});
            return;
        }
        take("+");
        operand();
        if (take("^") || take("**")) {
            signed_power();
            emit({Op::pow});
        }
    }

    void operand() {
        float value = 0.0F;
        if (take("(")) {
            sum();
            expect(")");
        } else if (!rest_.empty() && is_letter(rest_.front())) {
            word();
        } else if (const auto [end, error] =
                       std::from_chars(rest_.data(), rest_.data() + rest_.size(), value);
                   error == std::errc{}) {
            skip(end - rest_.data());
            emit({Op::number, value});
        } else {
            refuse("a number or a name is missing", "write it as in 3 * cos(6 * t)");
        }
    }

    void word() {
        const std::string_view name(rest_.begin(), std::ranges::find_if_not(rest_, is_letter));
        const auto* found =
            std::ranges::find_if(words, [&](const Word& w) { return same_name(w.name, name); });
        if (found == words.end()) {
            std::string known;
            for (const Word& other : words) {
                known += (known.empty() ? "use one of " : ", ") + std::string(other.name);
            }
            refuse("unknown name '" + std::string(name) + "'", known);
            return;
        }
        skip(name.size());
        const std::size_t operands = operands_of(found->meaning.op);
        for (std::size_t i = 0; i < operands; ++i) {
            expect(i == 0 ? "(" : ",");
            sum();
        }
        if (operands > 0) {
            expect(")");
        }
        emit(found->meaning);
    }

    std::string_view text_;
    std::string_view rest_;
    Equation equation_;
    std::size_t depth_ = 0;
    std::optional<Problem> problem_;
};

} // namespace

Result<Equation> Equation::compile(std::string_view text) {
    if (text.size() > most_characters) {
        return fail("", "it is too long", "keep to " + std::to_string(most_characters) + " characters");
    }
    return Parser(text).parse();
}

} // namespace riposte
