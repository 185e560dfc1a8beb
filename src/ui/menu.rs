//! Draws the menus: which rows each page has, and the panel and heading around them.

use super::fit::TextBox;
use super::page::Page;
use super::painter::Painter;
use super::region::{Press, ScrollId};
use super::rows::{self, MenuRow};
use super::scene;
use super::settings::Setting;
use super::shapes::Icon;
use super::view::{SaveSlot, SlotState, View};
use crate::color::Color;
use crate::game::Align;
use crate::geometry::{Point, Rect};
use crate::locale::EngineText;

/// Draws what is behind the title screen: the game's title picture, or else the dimmed scene.
pub(super) fn draw_title_backdrop(painter: &mut Painter<'_>) {
    let (view, screen) = (painter.view, painter.screen);
    match view
        .game()
        .title_background
        .as_ref()
        .and_then(|name| painter.game_image(name))
    {
        Some(picture) => {
            painter.fill(screen, Color::BLACK);
            painter.draw_picture(&picture, screen);
        }
        None => {
            scene::draw(painter, view.state, screen);
            painter.fill(screen, painter.theme.panel.with_alpha(140));
        }
    }
}

/// Draws `page` over the frame, and makes it the only thing that can be pressed. The texts behind
/// it are dropped from `painter.texts`, so that translator mode and screenshots do not count them
/// as on screen.
pub(super) fn draw(painter: &mut Painter<'_>, page: Page) {
    painter.texts.clear();
    // The width is in multiples of the body font's size.
    let (heading, width) = match page {
        Page::Title | Page::End => return draw_splash(painter, page),
        Page::Pause => (EngineText::Paused, 19.0),
        Page::Language => (EngineText::Language, 19.0),
        Page::Settings => (EngineText::Settings, 32.0),
        Page::Save => (EngineText::Save, 28.0),
        Page::Load => (EngineText::Load, 28.0),
        Page::History => (EngineText::History, 36.0),
        Page::Overwrite(_) => (EngineText::Overwrite, 22.0),
        Page::StartOver => (EngineText::StartOver, 22.0),
        Page::Hint(_) | Page::NoHint(_) => (EngineText::Hint, 26.0),
    };
    let (view, unit, window) = (painter.view, painter.unit, painter.window);
    painter.make_modal(Press::Outside);
    painter.fill(painter.screen, Color::BLACK.with_alpha(130));

    let (padding, side) = (22.0 * unit, painter.min_button_size);
    let width = (width * painter.sizes.body).min(window.w - 2.0 * padding - 20.0 * unit);
    let space = Point::new(width - 2.0 * (side + 6.0 * unit), window.h * 0.25);
    let heading = painter.text_block(
        &view.engine(heading),
        TextBox::shrinking(painter.sizes.heading, space, Align::Center),
        painter.theme.accent,
    );
    let top = heading.size().y.max(side) + 10.0 * unit;
    let list = rows::RowList::new(painter, page_rows(view, page), width);
    let height = (top + list.height).min(window.h - 2.0 * padding - 28.0 * unit);
    let inner = Rect::centred_on(window.centre(), Point::new(width, height));

    painter.draw_panel(
        inner.inset(-padding - 1.5 * unit),
        painter.theme.panel.mix(painter.theme.text, 0.2),
    );
    painter.draw_panel(inner.inset(-padding), painter.theme.panel);
    painter.add_region(inner.inset(-padding), Press::Nothing);
    let header = Rect {
        h: top - 10.0 * unit,
        ..inner
    };
    painter.draw_text_centred(&heading, header.centre());
    list.draw(
        painter,
        ScrollId::Page(page),
        Rect {
            y: inner.y + top,
            h: inner.h - top,
            ..inner
        },
    );
    if !matches!(page, Page::Pause | Page::Overwrite(_) | Page::StartOver) {
        let back = painter.mirror(
            Rect::new(inner.x, header.centre().y - side / 2.0, side, side),
            inner,
        );
        let foreground = painter.draw_button(back, Press::Back, rows::button_color(painter));
        painter.draw_icon(Icon::Left, back.centre(), side * 0.5, foreground);
    }
}

/// Draws the title or end screen: large words over the scene, with buttons under them.
fn draw_splash(painter: &mut Painter<'_>, page: Page) {
    let (view, unit, screen) = (painter.view, painter.unit, painter.screen);
    painter.make_modal(Press::Nothing);
    if page == Page::End {
        painter.fill(screen, Color::BLACK.with_alpha(120));
    }
    let words = if page == Page::End {
        view.engine(EngineText::TheEnd)
    } else {
        view.line(view.game().title)
    };
    let title = painter.outlined_block(
        &words,
        TextBox::title(painter.sizes.title, screen.size()),
        painter.theme.accent,
    );
    let width = (15.0 * painter.sizes.body).min(screen.w * 0.8);
    let list = rows::RowList::new(painter, page_rows(view, page), width);
    let gap = 40.0 * unit;
    let height = list.height.min(screen.h - title.size().y - 1.9 * gap);
    let top = screen.y + (screen.h - title.size().y - gap - height) / 2.0;
    painter.draw_text(
        &title,
        Point::new(screen.centre().x - title.size().x / 2.0, top),
    );
    let rect = Rect::new(
        screen.centre().x - width / 2.0,
        top + title.size().y + gap,
        width,
        height,
    );
    painter.draw_panel(
        rect.inset(-16.0 * unit),
        painter.theme.panel.with_alpha(235),
    );
    list.draw(painter, ScrollId::Page(page), rect);
}

/// Returns the rows of `page`, without those that do not apply to this game or moment.
fn page_rows<'a>(view: &View<'a>, page: Page) -> Vec<MenuRow<'a>> {
    let button =
        |text: EngineText, press: Press| Some(MenuRow::Button(None, view.engine(text), press));
    let open_button = |text: EngineText, page: Page| button(text, Press::Open(page));
    let languages = view.project.languages();
    // The globe lets a player who cannot read this language find the way to their own.
    let language = MenuRow::Button(
        Some(Icon::Globe),
        view.engine(EngineText::Language),
        Press::Open(Page::Language),
    );
    let language = (languages.indices().len() > 1).then_some(language);
    let has_saves = view
        .slots
        .iter()
        .any(|slot| matches!(slot, SlotState::Saved { .. }));
    let load = open_button(EngineText::Load, Page::Load).filter(|_| {
        view.slots
            .iter()
            .any(|slot| !matches!(slot, SlotState::Empty))
    });
    let rows = match page {
        Page::Title => vec![
            button(EngineText::Continue, Press::Continue).filter(|_| has_saves),
            button(EngineText::NewGame, Press::NewGame),
            load,
            language,
            open_button(EngineText::Settings, Page::Settings),
            button(EngineText::Quit, Press::Quit),
        ],
        Page::Pause => vec![
            button(EngineText::Resume, Press::Back),
            open_button(EngineText::Save, Page::Save),
            load,
            open_button(EngineText::History, Page::History),
            language,
            open_button(EngineText::Settings, Page::Settings),
            button(EngineText::TitleScreen, Press::ToTitle),
            button(EngineText::Quit, Press::Quit),
            Some(MenuRow::Note(view.engine(EngineText::Controls))),
        ],
        Page::End => vec![
            button(EngineText::TitleScreen, Press::ToTitle),
            button(EngineText::Quit, Press::Quit),
        ],
        Page::Overwrite(_) | Page::StartOver => vec![
            button(EngineText::No, Press::Back),
            button(EngineText::Yes, Press::Confirm),
        ],
        Page::Hint(hint) => {
            let other = view
                .hints()
                .find(|&other| other > hint)
                .or(view.hints().next())
                .filter(|&other| other != hint);
            vec![
                view.game()
                    .hints
                    .get(hint)
                    .map(|hint| MenuRow::Text(view.line(hint.line))),
                other.and_then(|other| button(EngineText::AnotherHint, Press::OtherHint(other))),
                button(EngineText::ShowMe, Press::ShowMe).filter(|_| view.has_guide()),
            ]
        }
        Page::NoHint(false) => vec![Some(MenuRow::Text(view.engine(EngineText::NoHint)))],
        Page::NoHint(true) => vec![Some(MenuRow::Text(view.engine(EngineText::DeadEnd))), load],
        Page::Language => {
            let row = |index| {
                MenuRow::Button(
                    (index == view.language).then_some(Icon::Tick),
                    view.language_name(index),
                    Press::Language(index),
                )
            };
            return languages.indices().map(row).collect();
        }
        Page::Settings => settings_rows(view),
        Page::Save => {
            let press = |slot: SaveSlot| {
                if matches!(view.slot(slot), SlotState::Newer) {
                    Press::Nothing
                } else {
                    Press::Save(slot)
                }
            };
            return SaveSlot::all()
                .filter(|slot| slot.autosave_number().is_none())
                .map(|slot| MenuRow::Slot(slot, press(slot)))
                .collect();
        }
        Page::Load => {
            let press = |slot: SaveSlot| {
                if matches!(view.slot(slot), SlotState::Saved { .. }) {
                    Press::Load(slot)
                } else {
                    Press::Nothing
                }
            };
            let used = SaveSlot::all().filter(|&slot| !matches!(view.slot(slot), SlotState::Empty));
            return used.map(|slot| MenuRow::Slot(slot, press(slot))).collect();
        }
        Page::History if view.state.history.is_empty() => {
            vec![Some(MenuRow::Note(view.engine(EngineText::NothingSaid)))]
        }
        Page::History => {
            let history = &view.state.history;
            let is_new_speaker =
                |at: usize| at == 0 || history[at - 1].speaker != history[at].speaker;
            return history
                .iter()
                .enumerate()
                .map(|(at, said)| MenuRow::Said(said, is_new_speaker(at)))
                .collect();
        }
    };
    rows.into_iter().flatten().collect()
}

/// Returns the rows of the settings menu, with `None` for each that does not apply.
fn settings_rows<'a>(view: &View<'a>) -> Vec<Option<MenuRow<'a>>> {
    let (settings, languages) = (view.settings, view.project.languages());
    let choice = |label: EngineText, setting: Setting, value| {
        Some(MenuRow::Choice(view.engine(label), value, setting))
    };
    let switch = |label: EngineText, setting: Setting, is_on: bool| {
        Some(MenuRow::Switch(view.engine(label), is_on, setting))
    };
    let percent = |label: EngineText, setting: Setting, n: u16| {
        choice(label, setting, view.counted(EngineText::Percent, n.into()))
    };
    let language = |id: &Option<String>, unset: EngineText| {
        let chosen = id.as_deref().and_then(|id| languages.closest(id));
        chosen.map_or_else(|| view.engine(unset), |index| view.language_name(index))
    };
    vec![
        percent(EngineText::TextSize, Setting::TextSize, settings.text_size),
        choice(
            EngineText::TextSpeed,
            Setting::TextSpeed,
            view.engine(settings.text_speed.label()),
        ),
        switch(EngineText::Backing, Setting::Backing, settings.backing),
        switch(
            EngineText::SpeakerNames,
            Setting::SpeakerNames,
            settings.speaker_names,
        ),
        choice(
            EngineText::SecondLanguage,
            Setting::SecondLanguage,
            language(&settings.second_language, EngineText::Off),
        )
        .filter(|_| languages.indices().len() > 1),
        switch(EngineText::Hotspots, Setting::Hotspots, settings.hotspots),
        percent(EngineText::Music, Setting::Music, settings.music).filter(|_| view.has_sound),
        percent(EngineText::Effects, Setting::Effects, settings.effects).filter(|_| view.has_sound),
        percent(EngineText::Voices, Setting::Voices, settings.voices)
            .filter(|_| !view.voices.is_empty()),
        choice(
            EngineText::VoiceLanguage,
            Setting::VoiceLanguage,
            language(&settings.voice_language, EngineText::SameAsText),
        )
        .filter(|_| !view.voices.is_empty()),
        switch(
            EngineText::FullScreen,
            Setting::FullScreen,
            settings.full_screen,
        )
        .filter(|_| view.has_window),
    ]
}
