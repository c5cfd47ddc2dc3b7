use std::fmt;
use std::str::FromStr;

/// Lists each key once, as its name, its label and winit's or gilrs's name for it.
macro_rules! buttons {
    (keys { $($key:ident $label:literal $code:ident,)* } mouse { $($mouse:ident $mouse_label:literal,)* }
     gamepad { $($pad:ident $pad_label:literal $($gilrs:ident)?,)* }
     later_keys { $($later:ident $later_label:literal $later_code:ident $later_doc:literal,)* }) => {
        /// A key, a mouse button, or a gamepad's button, trigger or direction of a stick. Keys are physical: they are
        /// named for what is printed on them on a US keyboard, whatever the layout. A pad's four face buttons are named
        /// for where they lie: south is A on an Xbox pad, and the cross on a PlayStation's.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Button {
            $(#[doc = concat!("The key `` ", $label, " ``.")] $key,)*
            $(#[doc = concat!($mouse_label, ".")] $mouse,)*
            $(#[doc = concat!("On a gamepad: ", $pad_label, ".")] $pad,)*
            $(#[doc = $later_doc] $later,)*
        }

        impl Button {
            /// Every button.
            pub const ALL: &[Self] = &[$(Self::$key,)* $(Self::$mouse,)* $(Self::$pad,)* $(Self::$later,)*];

            /// A short name to show to people. It parses back.
            pub const fn label(self) -> &'static str {
                match self {
                    $(Self::$key => $label,)*
                    $(Self::$mouse => $mouse_label,)*
                    $(Self::$pad => $pad_label,)*
                    $(Self::$later => $later_label,)*
                }
            }

            /// Whether it is on the mouse.
            pub const fn is_mouse(self) -> bool {
                matches!(self, $(Self::$mouse)|*)
            }

            /// Whether it is on a gamepad.
            pub const fn is_gamepad(self) -> bool {
                matches!(self, $(Self::$pad)|*)
            }

            #[cfg(feature = "gamepad")]
            pub(crate) fn from_gamepad(button: gilrs::Button) -> Option<Self> {
                match button {
                    $($(gilrs::Button::$gilrs => Some(Self::$pad),)?)*
                    _ => None,
                }
            }

            #[cfg(all(feature = "graphics", not(target_family = "wasm")))]
            pub(crate) fn from_key(code: winit::keyboard::KeyCode) -> Option<Self> {
                match code {
                    $(winit::keyboard::KeyCode::$code => Some(Self::$key),)*
                    $(winit::keyboard::KeyCode::$later_code => Some(Self::$later),)*
                    _ => None,
                }
            }

            /// From a browser's `KeyboardEvent.code`, whose names winit has taken, all but one.
            #[cfg(all(feature = "graphics", target_family = "wasm"))]
            pub(crate) fn from_code(code: &str) -> Option<Self> {
                match &*code.replace("Meta", "Super") {
                    $(stringify!($code) => Some(Self::$key),)*
                    $(stringify!($later_code) => Some(Self::$later),)*
                    _ => None,
                }
            }
        }
    };
}

buttons! {
    keys {
        A "A" KeyA, B "B" KeyB, C "C" KeyC, D "D" KeyD, E "E" KeyE, F "F" KeyF, G "G" KeyG, H "H" KeyH,
        I "I" KeyI, J "J" KeyJ, K "K" KeyK, L "L" KeyL, M "M" KeyM, N "N" KeyN, O "O" KeyO, P "P" KeyP,
        Q "Q" KeyQ, R "R" KeyR, S "S" KeyS, T "T" KeyT, U "U" KeyU, V "V" KeyV, W "W" KeyW, X "X" KeyX,
        Y "Y" KeyY, Z "Z" KeyZ,
        Digit0 "0" Digit0, Digit1 "1" Digit1, Digit2 "2" Digit2, Digit3 "3" Digit3, Digit4 "4" Digit4,
        Digit5 "5" Digit5, Digit6 "6" Digit6, Digit7 "7" Digit7, Digit8 "8" Digit8, Digit9 "9" Digit9,
        F1 "F1" F1, F2 "F2" F2, F3 "F3" F3, F4 "F4" F4, F5 "F5" F5, F6 "F6" F6, F7 "F7" F7, F8 "F8" F8,
        F9 "F9" F9, F10 "F10" F10, F11 "F11" F11, F12 "F12" F12,
        Up "Up" ArrowUp, Down "Down" ArrowDown, Left "Left" ArrowLeft, Right "Right" ArrowRight,
        Space "Space" Space, Enter "Enter" Enter, Escape "Esc" Escape, Tab "Tab" Tab,
        Backspace "Backspace" Backspace, CapsLock "Caps Lock" CapsLock,
        Shift "Shift" ShiftLeft, Control "Ctrl" ControlLeft, Alt "Alt" AltLeft,
        RightShift "Right Shift" ShiftRight, RightControl "Right Ctrl" ControlRight, RightAlt "Right Alt" AltRight,
        Insert "Insert" Insert, Delete "Delete" Delete, Home "Home" Home, End "End" End,
        PageUp "Page Up" PageUp, PageDown "Page Down" PageDown,
        Backquote "`" Backquote, Minus "-" Minus, Equal "=" Equal, LeftBracket "[" BracketLeft,
        RightBracket "]" BracketRight, Backslash "\\" Backslash, Semicolon ";" Semicolon, Quote "'" Quote,
        Comma "," Comma, Period "." Period, Slash "/" Slash,
        Numpad0 "Num 0" Numpad0, Numpad1 "Num 1" Numpad1, Numpad2 "Num 2" Numpad2, Numpad3 "Num 3" Numpad3,
        Numpad4 "Num 4" Numpad4, Numpad5 "Num 5" Numpad5, Numpad6 "Num 6" Numpad6, Numpad7 "Num 7" Numpad7,
        Numpad8 "Num 8" Numpad8, Numpad9 "Num 9" Numpad9, NumpadEnter "Num Enter" NumpadEnter,
    }
    mouse {
        MouseLeft "Left click", MouseRight "Right click", MouseMiddle "Middle click",
        MouseBack "Mouse back", MouseForward "Mouse forward",
    }
    gamepad {
        PadSouth "Pad south" South, PadEast "Pad east" East, PadWest "Pad west" West, PadNorth "Pad north" North,
        PadStart "Pad start" Start, PadSelect "Pad select" Select,
        DpadUp "D-pad up" DPadUp, DpadDown "D-pad down" DPadDown,
        DpadLeft "D-pad left" DPadLeft, DpadRight "D-pad right" DPadRight,
        LeftBumper "Left bumper" LeftTrigger, RightBumper "Right bumper" RightTrigger,
        LeftTrigger "Left trigger" LeftTrigger2, RightTrigger "Right trigger" RightTrigger2,
        LeftStickClick "Left stick click" LeftThumb, RightStickClick "Right stick click" RightThumb,
        LeftStickUp "Left stick up", LeftStickDown "Left stick down",
        LeftStickLeft "Left stick left", LeftStickRight "Left stick right",
        RightStickUp "Right stick up", RightStickDown "Right stick down",
        RightStickLeft "Right stick left", RightStickRight "Right stick right",
    }
    // They come last, so that the others keep their numbers.
    later_keys {
        Command "Cmd" SuperLeft "The left Command key of a Mac. Elsewhere it is the Windows key, which the desktop may keep.",
        RightCommand "Right Cmd" SuperRight "The same on the right.",
    }
}

/// A name that is not one of a [`Button`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no key or button named {name:?}{}", crate::chunk::internal::suggestion(nearest))]
pub struct UnknownButton {
    name: String,
    nearest: String,
}

impl fmt::Display for Button {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.label())
    }
}

/// Reads a [label](Button::label) in any letter case.
impl FromStr for Button {
    type Err = UnknownButton;

    fn from_str(name: &str) -> Result<Self, UnknownButton> {
        let found = Self::ALL.iter().find(|button| button.label().eq_ignore_ascii_case(name.trim()));
        found.copied().ok_or_else(|| {
            let labels = Vec::from_iter(Self::ALL.iter().map(|button| button.label().to_lowercase()));
            let nearest = crate::chunk::nearest_name(name, labels.iter().map(String::as_str));
            UnknownButton { name: name.to_owned(), nearest: nearest.unwrap_or_default().to_owned() }
        })
    }
}
