// Light, heavy and dodge on an intent buffer: a combo window, a cancel window, a cooldown, hit-stop
// and a target taken at the press. A scripted player fights, and the program prints the timeline.
// The rules are in combat.toml beside this file, or in the file that the command line names.
#include <forgive.hpp>

#include <cstdio>
#include <fstream>
#include <sstream>
#include <string>
#include <vector>

namespace {

enum class Move { Light, Heavy, Dodge };
enum class Tag { Dodging, Attacking, ComboWindow, CancelWindow, DodgeCooldown };

constexpr const char *move_names[] = {"light", "heavy", "dodge"};
constexpr const char *tag_names[] = {"dodging", "attacking", "combo_window", "cancel_window",
                                     "dodge_cooldown"};
constexpr const char *enemy_names[] = {"goblin", "troll"};
enum Enemy : uint64_t { Goblin, Troll };

// Ticks at 60 Hz. An attack's windows open when it hits.
struct Animation {
    int hits_at, length, hit_stop;
};
constexpr Animation animations[] = {{6, 20, 0}, {10, 30, 12}, {0, 12, 0}};
constexpr int dodge_cooldown = 40;

class Fighter {
public:
    explicit Fighter(const std::string &rules) {
        // A name that the buffer has already keeps its number, so the enums hold for any file.
        for (size_t move = 0; move < std::size(move_names); ++move)
            intents.name_action(move, move_names[move]);
        for (size_t tag = 0; tag < std::size(tag_names); ++tag)
            intents.name_tag(tag, tag_names[tag]);
        intents.load_rules(rules);
    }

    void press(Move move, Enemy target, int now) {
        fgv_payload payload{};
        payload.target = target;
        intents.request(move, payload, now);
    }

    // Returns the move that began on this tick.
    std::optional<fgv_intent> update(int now) {
        if (now == hits_at)
            hit(now);
        const auto intent = intents.try_consume_next(now);
        if (intent)
            start(*intent, now);
        return intent;
    }

    forgive::Intents intents{traced()};

private:
    static fgv_intents_config traced() {
        fgv_intents_config config = forgive::Intents::defaults();
        config.trace_capacity = 16;
        return config;
    }

    void start(const fgv_intent &intent, int now) {
        current = intent;
        const Animation &animation = animations[intent.action];
        if (intents.has_tag(Tag::Attacking))
            printf("%4d      the attack is cut short\n", now);
        for (const Tag tag : {Tag::Attacking, Tag::ComboWindow, Tag::CancelWindow})
            intents.set_tag(tag, false, now);
        if (Move(intent.action) == Move::Dodge) {
            intents.set_tag_until(Tag::Dodging, now + animation.length, now);
            intents.set_tag_until(Tag::DodgeCooldown, now + dodge_cooldown, now);
            printf("%4d  DODGE, on cooldown until %d\n", now, now + dodge_cooldown);
        } else {
            intents.set_tag_until(Tag::Attacking, now + animation.length, now);
            hits_at = now + animation.hits_at;
            printf("%4d  %s at the %s\n", now,
                   Move(intent.action) == Move::Light ? "LIGHT" : "HEAVY",
                   enemy_names[intent.payload.target]);
        }
        if (intent.requested_at < now)
            printf("%4d      from the buffer: pressed at %d\n", now, int(intent.requested_at));
    }

    void hit(int now) {
        const Animation &animation = animations[current.action];
        const bool combo = Move(current.action) == Move::Light;
        const int ends_at = now + animation.length - animation.hits_at;
        intents.set_tag_until(Tag::CancelWindow, ends_at, now);
        if (combo)
            intents.set_tag_until(Tag::ComboWindow, ends_at, now);
        printf("%4d      it hits: %s\n", now,
               combo ? "the combo and cancel windows open" : "the cancel window opens");
        if (animation.hit_stop > 0) {
            // The freeze pauses the requests and puts back the ends of the timed tags.
            intents.freeze_until(now + animation.hit_stop, now);
            printf("%4d      hit-stop until %d\n", now, now + animation.hit_stop);
        }
    }

    fgv_intent current{};
    int hits_at = -1;
};

void explain(const fgv_trace_event &event) {
    const int time = static_cast<int>(event.time);
    const char *name = move_names[event.action];
    if (event.outcome == FGV_OUTCOME_REPLACED)
        printf("%4d      it replaces the %s\n", time, name);
    else if (event.outcome == FGV_OUTCOME_EXPIRED)
        printf("%4d      the %s expires\n", time, name);
}

struct Event {
    int tick;
    Move move;
    Enemy target;
    bool operator==(const Event &other) const {
        return tick == other.tick && move == other.move && target == other.target;
    }
};

// The player aims at the goblin until this tick, and then at the troll.
constexpr int turns_at = 5;
constexpr std::pair<int, Move> presses[] = {
    {0, Move::Light},  {2, Move::Light},  {4, Move::Heavy},  {18, Move::Dodge},
    {36, Move::Light}, {48, Move::Dodge}, {64, Move::Dodge}, {90, Move::Heavy},
};
const std::vector<Event> expected = {
    {0, Move::Light, Goblin},
    {6, Move::Heavy, Goblin}, // in the combo window, at the target of the press
    {28, Move::Dodge, Troll}, // out of the heavy, as the hit-stop ends
    {40, Move::Light, Troll}, // as the dodge ends
    {68, Move::Dodge, Troll}, // as the cooldown ends; the press at 48 was too early
};

} // namespace

int main(int argc, char **argv) {
    const std::string source = __FILE__;
    const std::string path = argc > 1 ? argv[1] : source.substr(0, source.rfind('.')) + ".toml";
    std::ostringstream rules;
    rules << std::ifstream(path).rdbuf();
    Fighter fighter(rules.str());
    if (const forgive::Status error = fighter.intents.error(); !error.ok()) {
        printf("%s: %s\n", path.c_str(), error.message());
        return 1;
    }

    std::vector<Event> made;
    puts("tick  what happens");
    for (int now = 0; now < 110; ++now) {
        if (now == turns_at)
            printf("%4d    turn from the goblin to the troll\n", now);
        for (const auto &[tick, move] : presses) {
            if (tick == now) {
                printf("%4d    press %s\n", now, move_names[static_cast<int>(move)]);
                fighter.press(move, now < turns_at ? Goblin : Troll, now);
            }
        }
        if (const auto intent = fighter.update(now))
            made.push_back({now, Move(intent->action), Enemy(intent->payload.target)});
        fgv_trace_event events[16];
        for (const fgv_trace_event &event : fighter.intents.take_trace(events))
            explain(event);
    }

    const fgv_stats stats = fighter.intents.get_stats();
    printf("\n%d presses: %d at once, %d saved by the buffer, %d replaced, %d expired\n",
           int(stats.requested), int(stats.immediate), int(stats.rescued_by_buffer),
           int(stats.replaced), int(stats.expired));
    if (const forgive::Status error = fighter.intents.error(); !error.ok()) {
        printf("error: %s\n", error.message());
        return 1;
    }
    const bool right = made == expected && stats.replaced == 1 && stats.expired == 2;
    puts(right ? "Every move came when it should." : "The moves differ from those expected.");
    return right ? 0 : 1;
}
