// The hero of an action game: a chain of slashes, a launcher on hit, a roll and two skills. All of
// that is in combat.toml beside this file, or in the file that the command line names. A scripted
// player fights, and the program prints the timeline.
#include <forgive.hpp>

#include <cstdio>
#include <fstream>
#include <sstream>
#include <string>

namespace {

// The actions that have an animation here. `Light` and the rest are the bits of the file's buttons.
enum Action { Slash1, Slash2, Slash3, AirSlash, Smash, Launcher, Roll, Whirl };
enum Button : uint32_t { Light = 1, Heavy = 2, Dodge = 4, Skill = 16 };
enum class Tag { Air, Hit };

constexpr const char *action_names[] = {"slash1", "slash2",   "slash3", "air_slash",
                                        "smash",  "launcher", "roll",   "whirl"};
constexpr const char *tag_names[] = {"air", "hit"};

struct Hero {
    forgive::Intents intents;
    std::string played;

    explicit Hero(const std::string &rules) {
        // A name that the buffer has already keeps its number, so the enums hold for any file.
        for (size_t action = 0; action < std::size(action_names); ++action)
            intents.name_action(action, action_names[action]);
        for (size_t tag = 0; tag < std::size(tag_names); ++tag)
            intents.name_tag(tag, tag_names[tag]);
        intents.load_rules(rules);
    }

    void update(const forgive::InputSample &pad, bool is_in_air, bool blade_connects, int tick) {
        intents.set_tag(Tag::Air, is_in_air, tick);
        if (blade_connects) {
            intents.set_tag(Tag::Hit, true, tick);
            intents.freeze_until(tick + 4, tick);
        }
        intents.feed(pad, tick);
        while (const auto intent = intents.try_consume_next(tick))
            play_animation(*intent, tick);
    }

    void play_animation(const fgv_intent &intent, int tick) {
        const char *name = intent.action <= Whirl ? action_names[intent.action] : "something else";
        printf("%4d  %s, pressed at %d\n", tick, name, static_cast<int>(intent.requested_at));
        played += name + ("@" + std::to_string(tick) + " ");
    }
};

// The ticks on which the scripted player taps.
constexpr std::pair<int, uint32_t> taps[] = {
    {1, Light},           {8, Light},           {25, Light},  {80, Light},
    {88, Heavy},          {130, Light},         {133, Dodge}, {180, Light},
    {210, Skill | Light}, {260, Skill | Light}, {262, Heavy},
};
constexpr const char *expected = "slash1@1 slash2@15 slash3@31 slash1@80 launcher@94 slash1@130 "
                                 "roll@138 air_slash@180 whirl@210 slash1@260 ";

} // namespace

int main(int argc, char **argv) {
    const std::string source = __FILE__;
    std::ostringstream rules;
    rules << std::ifstream(argc > 1 ? argv[1] : source.substr(0, source.rfind('.')) + ".toml")
                 .rdbuf();
    Hero hero(rules.str());
    hero.intents.keep_losses(8);

    for (int tick = 0; tick < 300 && hero.intents.error().ok(); ++tick) {
        forgive::InputSample pad;
        for (const auto &[when, buttons] : taps)
            pad.down |= when == tick ? buttons : 0;
        hero.update(pad, tick >= 175 && tick < 200, tick == 86, tick);
        uint32_t action;
        while (const auto why = hero.intents.take_loss(action))
            printf("%4d      a press was lost: %s\n", tick, hero.intents.describe(*why).c_str());
    }
    if (const forgive::Status error = hero.intents.error(); !error.ok()) {
        printf("error: %s\n", error.message());
        return 1;
    }
    const bool is_right = hero.played == expected;
    puts(is_right ? "Every move came when it should." : "The moves differ from those expected.");
    return is_right ? 0 : 1;
}
