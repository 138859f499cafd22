//! Gamepads and sound.

use serde_json::json;

use crate::harness::{Headless, Page, Site};
use crate::support::Driver;

/// Chromium cannot make up a pad, so this stands in for its Gamepad API.
const PLUG_IN: &str = "
    window.effects = [];
    window.pad = {
        index: 2, id: 'Päd', connected: true, mapping: 'standard', axes: [0, 0, 0, 0],
        buttons: Array.from({ length: 17 }, () => ({ value: 0 })),
        get timestamp() { return performance.now() },
        vibrationActuator: { playEffect: async (kind, effect) => effects.push([kind, effect]) },
    };
    navigator.getGamepads = () => [null, null, pad];
    dispatchEvent(new Event('gamepadconnected'))";

#[test]
#[ignore = "needs Chromium: run tests/browser/run"]
fn a_pad_comes_is_played_and_goes() {
    let user = Headless::event_log(&[]);
    user.tab.eval(PLUG_IN);
    for (change, kind, field, value) in [
        ("", "pad_connected", "pad", json!(0)),
        ("pad.buttons[2].value = 1", "pad_down", "button", json!("West")),
        ("pad.buttons[2].value = 0", "pad_up", "button", json!("West")),
        ("pad.axes[3] = 1", "pad_stick", "y", json!(1.0)),
        ("pad.buttons[7].value = 1", "pad_trigger", "side", json!("Right")),
        ("pad.buttons[14].value = 1", "pad_down", "button", json!("DPadLeft")),
        ("pad.connected = false", "pad_up", "button", json!("DPadLeft")),
        ("", "pad_disconnected", "pad", json!(0)),
    ] {
        user.tab.eval(change);
        user.log().take_through(kind, |line| line["type"] == kind && line[field] == value);
    }
}

#[test]
#[ignore = "needs Chromium: run tests/browser/run"]
fn a_pad_has_a_name_and_rumbles() {
    let mut user = Headless::open(Site::probe()).ready();
    user.tab.eval(PLUG_IN);
    user.tap("R");
    let pad = user.log().wait_type("pad");
    assert_eq!((&pad["name"], &pad["rumbled"]), (&json!("Päd"), &json!(true)));
    let effect = json!({ "strongMagnitude": 1, "weakMagnitude": 0.5, "duration": 200 });
    assert_eq!(user.tab.eval("effects"), json!([["dual-rumble", effect]]));
}

#[test]
#[ignore = "needs Chromium: run tests/browser/run"]
fn a_pad_in_use_keeps_the_screen_awake_and_is_stamped_between_polls() {
    let user = Headless::open(Site::probe()).ready();
    user.tab.eval(PLUG_IN);
    // Safari's stamps are far below the page's clock.
    user.tab.eval(
        "Object.defineProperty(pad, 'timestamp', { value: 1 });
        navigator.wakeLock.request = async kind => (window.awake = kind, { release() {} });
        const { allegretto_pad_button: tell, ...rest } = wasm_exports;
        wasm_exports = { ...rest, allegretto_pad_button: (...values) => (window.stamp = values[0], tell(...values)) };
        window.pressed = performance.now();
        pad.buttons[14].value = 1",
    );
    user.tab.wait("window.awake == 'screen'");
    assert_eq!(user.tab.eval("pressed <= stamp && stamp <= performance.now()"), true);
}

#[test]
#[ignore = "needs Chromium: run tests/browser/run"]
fn pads_that_come_back_in_another_order_keep_their_numbers() {
    let user = Headless::event_log(&[]);
    user.tab.eval(PLUG_IN);
    let numbers = user.tab.eval(
        "const { allegretto_pad: tell, ...rest } = wasm_exports, told = [];
        wasm_exports = { ...rest, allegretto_pad: (...values) => (values[2] && told.push(values[1]), tell(...values)) };
        for (const ids of [['a', 'b'], [], ['b', 'a']]) {
            navigator.getGamepads = () => ids.map((id, index) => ({ ...pad, id, index }));
            dispatchEvent(new Event('gamepadconnected'));
        }
        told",
    );
    assert_eq!(numbers, json!([1, 2, 2, 1]));
}

/// Keeps each block that the page books, and the loudest sample that the audio thread plays.
const RECORDER: &str = "<script>
    window.booked = [];
    const { start } = AudioBufferSourceNode.prototype;
    AudioBufferSourceNode.prototype.start = function (when) {
        const { currentTime, sampleRate } = this.context;
        const samples = [...this.buffer.getChannelData(0)];
        booked.push({ at: Math.round(when * sampleRate), now: currentTime * sampleRate, samples });
        start.call(this, when);
    };
    window.peak = 0;
    const worklet = `registerProcessor('tap', class extends AudioWorkletProcessor {
        process([[left]]) { this.port.postMessage(Math.max(0, ...left ?? [])); return true }
    })`;
    window.AudioContext = class extends AudioContext {
        constructor() {
            super();
            this.input = this.createGain();
            this.audioWorklet.addModule('data:text/javascript,' + encodeURIComponent(worklet)).then(() => {
                const tap = new AudioWorkletNode(this, 'tap');
                tap.port.onmessage = ({ data }) => [window.rate, peak] = [this.sampleRate, Math.max(peak, data)];
                this.input.connect(tap).connect(super.destination);
            });
        }
        get destination() { return this.input }
    };
</script>";

#[test]
#[ignore = "needs Chromium: run tests/browser/run"]
fn a_tone_is_heard_whole() {
    let mut user =
        Headless::open(Site::example("browser_probe", "audio").with_html(RECORDER)).ready();
    user.click("Left");
    user.tab.wait("window.rate");
    let rate = user.tab.eval("rate").as_f64().unwrap();
    user.tap("S");
    user.tab.wait("peak > 0.45 && booked.length * 512 >= rate / 2");
    let tone: Vec<f64> =
        serde_json::from_value(user.tab.eval("booked.flatMap(it => it.samples)")).unwrap();
    let peak = tone.iter().copied().fold(0.0, f64::max);
    assert!((0.45..0.55).contains(&peak), "the peak is {peak}");
    // Each sample of a sine follows from the two before it, so any click or gap shows.
    let factor = 2.0 * (440.0 * std::f64::consts::TAU / rate).cos();
    let middle = &tone[1000..tone.len() - 1000];
    assert!(middle.windows(3).all(|s| (s[2] - factor * s[1] + s[0]).abs() < 0.005));
    // Blocks lie end to end, unless the page stalled until the last one had been played.
    let gaps = "booked.filter((it, i) => i && it.at != booked[i - 1].at + 512 && it.now <= booked[i - 1].at + 512)";
    assert_eq!(user.tab.eval(&format!("{gaps}.length")), 0);
}
