// Makes samples from SDL2's keyboard and from the pad that was plugged in last.
#pragma once

#include "../common/canvas.hpp"
#include "dojo.hpp"

namespace dojo {

class Controller {
public:
    // With no support for pads, the keyboard still works.
    Controller() { SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER); }

    // Events only mark presses, so that a tap between two ticks is kept.
    void note(const SDL_Event &event) {
        if (event.type == SDL_CONTROLLERDEVICEADDED) {
            SDL_GameControllerClose(pad_);
            pad_ = SDL_GameControllerOpen(event.cdevice.which);
        }
        for (const Control &control : controls) {
            const bool key = event.type == SDL_KEYDOWN && !event.key.repeat &&
                             event.key.keysym.scancode == control.key;
            const bool button =
                event.type == SDL_CONTROLLERBUTTONDOWN && event.cbutton.button == control.button;
            pressed_ |= key || button ? control.bit : 0;
        }
    }

    forgive::InputSample sample(bool facing_left) {
        forgive::InputSample sample;
        const Uint8 *keys = SDL_GetKeyboardState(nullptr);
        for (const Control &control : controls) {
            const bool down =
                keys[control.key] || (pad_ && SDL_GameControllerGetButton(pad_, control.button));
            sample.down |= down ? control.bit : 0;
        }
        sample.pressed = std::exchange(pressed_, 0);
        // SDL's sticks reach 32767, and their y points down.
        sample.x = pad_ ? SDL_GameControllerGetAxis(pad_, SDL_CONTROLLER_AXIS_LEFTX) / 258 : 0;
        sample.y = pad_ ? SDL_GameControllerGetAxis(pad_, SDL_CONTROLLER_AXIS_LEFTY) / -258 : 0;
        sample.facing_left = facing_left;
        return sample;
    }

private:
    struct Control {
        uint32_t bit;
        SDL_Scancode key;
        SDL_GameControllerButton button;
    };

    static constexpr Control controls[] = {
        {punch_button, SDL_SCANCODE_Z, SDL_CONTROLLER_BUTTON_X},
        {kick_button, SDL_SCANCODE_X, SDL_CONTROLLER_BUTTON_A},
        {guard_button, SDL_SCANCODE_C, SDL_CONTROLLER_BUTTON_B},
        {FGV_KEY_UP, SDL_SCANCODE_UP, SDL_CONTROLLER_BUTTON_DPAD_UP},
        {FGV_KEY_DOWN, SDL_SCANCODE_DOWN, SDL_CONTROLLER_BUTTON_DPAD_DOWN},
        {FGV_KEY_LEFT, SDL_SCANCODE_LEFT, SDL_CONTROLLER_BUTTON_DPAD_LEFT},
        {FGV_KEY_RIGHT, SDL_SCANCODE_RIGHT, SDL_CONTROLLER_BUTTON_DPAD_RIGHT},
    };

    // SDL_Quit closes it.
    SDL_GameController *pad_ = nullptr;
    uint32_t pressed_ = 0;
};

} // namespace dojo
