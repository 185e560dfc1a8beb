//! The engine's own time and memory, with no window: a busy frame, a thousand changes of room and
//! language, and a large font.
//!
//! `cargo bench --bench frame`. It needs Linux and Debian's fonts-noto-cjk.

mod support;

use std::fmt::Write;
use std::path::Path;
use std::time::Duration;

use dragoman::Assets;
use dragoman::diagnostic::Source;
use dragoman::internals::app::{App, HostEvent, MemoryStorage, Options};
use dragoman::internals::game::Align;
use dragoman::internals::geometry::Point;
use dragoman::internals::sim::{Facts, Target};
use dragoman::internals::text::{
    self, Fonts, GlyphCache, PaintStyle, SystemFonts, Text, Typesetter,
};
use dragoman::internals::ui::fit::TextBox;
use dragoman::internals::ui::{Input, Key, Press, Window};
use dragoman::locale::Catalog;
use support::{resident, time, write};

const WINDOW: Window = Window {
    size: Point::new(1920.0, 1080.0),
    density: 1.0,
};
const TICK: Duration = Duration::from_micros(16_667);

fn open(folder: &Path) -> App {
    let options = Options {
        skips_title: true,

        ..Options::default()
    };
    let mut app = App::new(
        Assets::folder(folder),
        options,
        Box::new(MemoryStorage::default()),
    )
    .unwrap();
    app.frame(Duration::ZERO, &[], WINDOW);
    app
}

fn send(app: &mut App, input: Input) {
    app.frame(Duration::ZERO, &[HostEvent::Input(input)], WINDOW);
}

/// Two rooms of 200 objects and 10 animated characters, who walk and talk without end.
fn write_busy_game(folder: &Path) {
    for (name, width, height) in [
        ("a", 1920, 1080),
        ("b", 1920, 1080),
        ("sheet", 960, 300),
        ("thing", 64, 64),
        ("thing.ar", 80, 64),
    ] {
        let image = image::RgbaImage::from_fn(width, height, |x, y| {
            image::Rgba([x as u8, y as u8, 90, 255])
        });
        std::fs::create_dir_all(folder.join("data/images")).unwrap();
        image
            .save(folder.join(format!("data/images/{name}.png")))
            .unwrap();
    }
    let mut manifest = String::from(
        "id: busy\ntitle: Busy\nsize: [1920, 1080]\nstart: { room: a, player: c0 }\ncharacters:\n",
    );
    let mut script = String::new();
    for who in 0..10 {
        let animations = "{ idle: { frames: [0, 1] }, walk: { frames: [2, 3, 4, 5] }, talk: { frames: [6, 7] } }";
        writeln!(
            manifest,
            "  c{who}: {{ image: images/sheet.png, grid: [8, 1], animations: {animations} }}"
        )
        .unwrap();
        writeln!(script, "character c{who} \"Someone\"").unwrap();
    }
    for (room, other) in [("a", "b"), ("b", "a")] {
        let mut file = format!(
            "background: images/{room}.png\nspots: {{ west: [100, 800], east: [1800, 900] }}\nobjects:\n"
        );
        file += "  door: { area: [[900, 1000], [1000, 1000], [1000, 1070]] }\n";
        writeln!(
            script,
            "room {room} \"Room\":\n    exit door \"door\" to {other}"
        )
        .unwrap();
        for thing in 0..200 {
            writeln!(script, "    object t{thing} \"thing\"").unwrap();
            writeln!(
                file,
                "  t{thing}: {{ image: images/thing.png, at: [{}, {}] }}",
                thing % 20 * 95,
                80 + thing / 20 * 80
            )
            .unwrap();
        }
        for who in 1..10 {
            let line = format!(
                "c{who} \"Number {who} has a good deal to say about the weather, and says it.\""
            );
            writeln!(script, "    object c{who}\n    ambient:\n        together:\n            walk c{who} to east\n            {line}\n        walk c{who} to west").unwrap();
            writeln!(file, "  c{who}: {{ at: [{}, 820] }}", who * 180).unwrap();
        }
        write(folder.join(format!("data/rooms/{room}.yaml")), file);
    }
    write(folder.join("data/game.yaml"), manifest);
    write(folder.join("data/scripts/busy.story"), script);
    write(
        folder.join("locale.yaml"),
        "locales: [en, ar, fr]\nlines:\n  - { en: door, ar: باب, fr: porte }\n",
    );
}

fn busy(folder: &Path) {
    write_busy_game(folder);
    let mut app = open(folder);
    let mut frames: Vec<f64> = (0..3600)
        .map(|_| time(|| _ = app.frame(TICK, &[], WINDOW)))
        .collect();
    frames.sort_by(f64::total_cmp);
    let mean = frames.iter().sum::<f64>() / frames.len() as f64;
    println!(
        "busy room: {mean:.3} ms a frame on average, {:.3} at the median, {:.3} at the 99th percentile",
        frames[1800], frames[3564]
    );

    for change in 0..=1000 {
        let room = app.state().story.room();
        let door = Target::Object(app.project().game.object_in(room, "door").unwrap());
        let at = app.ui().find(Press::Target(door)).unwrap();
        while app.state().story.room() == room {
            send(
                &mut app,
                Input::Click {
                    at,
                    is_secondary: false,
                },
            );
        }
        send(&mut app, Input::Key(Key::NextLanguage));
        app.frame(TICK, &[], WINDOW);
        if [10, 100, 1000].contains(&change) {
            println!(
                "after {change} changes of room and language: {:.1} MiB",
                resident("VmRSS")
            );
        }
    }
}

fn large_font(folder: &Path) {
    std::fs::create_dir_all(folder.join("data")).unwrap();
    std::os::unix::fs::symlink(support::games::CJK_FONT, folder.join("data/cjk.ttc")).unwrap();
    let catalog =
        Catalog::parse(&Source::new("", "locales: [{ id: ja, fonts: cjk.ttc }]")).unwrap();
    let (before, mut kept) = ([resident("RssAnon"), resident("VmRSS")], None);
    let taken = time(|| {
        let mut typesetter = Typesetter::new(Fonts::new(
            &Assets::folder(folder),
            &[],
            catalog.languages(),
            SystemFonts::Never,
        ));
        let line = Text::plain(
            "最終の渡し船は、夕暮れの鐘が鳴り終わる頃に桟橋を離れる。",
            &catalog.languages().base().id,
        );
        let layout = TextBox::flowing(42.0, 900.0, Align::Center).lay_out(&mut typesetter, &line);
        assert!(layout.missing.is_empty());
        let ink = PaintStyle {
            color: dragoman::Color::WHITE,
            emphasis: dragoman::Color::WHITE,
            outline: 4.0,
        };
        kept = Some((
            text::paint(&layout, ink, &mut GlyphCache::default()),
            typesetter,
        ));
    });
    println!(
        "a 65,000-glyph font, from its file to a painted line: {taken:.1} ms and {:.1} MiB ({:.1} with mapped files)",
        resident("RssAnon") - before[0],
        resident("VmRSS") - before[1]
    );
}

fn main() {
    let folder = tempfile::tempdir().unwrap();
    large_font(&folder.path().join("font"));
    busy(&folder.path().join("busy"));
}
