//! Input past each limit is refused by name, within a gigabyte of memory.

use std::io::{Cursor, Read, Write};

use crate::support::{Folder, MANIFEST, assert_has, finish, hall};

fn game() -> Folder {
    Folder::game(
        &format!("var n: 0..9 = 0\n{}", hall(&["\"Hello.\""])),
        "locales: [en, fr]\n",
    )
}

#[track_caller]
fn assert_refused(folder: &Folder, name: &str, why: &str) {
    let is_own = name.ends_with(".yaml") || name.starts_with("data/");
    let command: &[&str] = if is_own {
        &["check"]
    } else {
        &["import", ".", name]
    };
    let capped = [
        "-c",
        "ulimit -v 1048576; exec \"$@\"",
        "sh",
        env!("CARGO_BIN_EXE_dragoman"),
    ];
    // Each thread reserves address space that it never uses.
    let output = finish(
        folder
            .program("sh")
            .env("RAYON_NUM_THREADS", "2")
            .args(capped)
            .args(command),
    );
    assert_eq!(output.status, 1, "{name}: {}", output.err);
    let said = output.out + &output.err;
    assert_has(&said, &[name, why]);
    assert!(!said.contains("nothing in this block"), "{said}");
}

#[track_caller]
fn refuses(name: &str, bytes: impl AsRef<[u8]>, why: &str) {
    let folder = game();
    folder.write(name, bytes);
    assert_refused(&folder, name, why);
}

#[test]
fn the_size_of_a_file() {
    for name in ["locale.yaml", "data/scripts/big.story", "fr.csv"] {
        let folder = game();
        std::fs::File::create(folder.path(name))
            .unwrap()
            .set_len(513 << 20)
            .unwrap();
        assert_refused(&folder, name, "over 512 MB");
    }
}

#[test]
fn nesting_and_aliases_in_yaml() {
    let level = |n: usize| format!("a{n}: &a{n} [{}]\n", format!("*a{},", n - 1).repeat(9));
    let bomb = "a0: &a0 [x, x]\n".to_owned() + &(1..12).map(level).collect::<String>();
    for (name, start) in [
        ("locale.yaml", "locales: [en]\n"),
        ("data/game.yaml", MANIFEST),
        ("data/rooms/hall.yaml", ""),
    ] {
        refuses(name, format!("{start}{bomb}"), "aliases repeat over 16 MB");
        refuses(
            name,
            format!("{start}z:\n{}x", "- ".repeat(200_000)),
            "more than 64 deep",
        );
        refuses(
            name,
            format!("{start}z: {}", "[".repeat(200_000)),
            "more than 64 deep",
        );
    }
}

#[test]
fn lines_and_nesting_in_scripts() {
    let name = "data/scripts/more.story";
    let nested: String = (1..500)
        .map(|depth| format!("{:depth$}once:\n", ""))
        .collect();
    for (body, why) in [
        (format!(" \"{}\"", "x".repeat(70_000)), "65536 bytes"),
        (format!(" set n = {}1", "(".repeat(20_000)), "256 words"),
        (
            format!(" \"{}\"", "{n, plural, other {".repeat(2000)),
            "more than 16 deep",
        ),
        (nested, "more than 48 deep"),
    ] {
        refuses(name, format!("block b:\n{body}"), why);
    }
}

#[test]
fn the_length_of_a_translation() {
    let long = "x".repeat(70_000);
    refuses(
        "locale.yaml",
        format!("locales: [en, fr]\nlines:\n- en: Hello.\n  fr: {long}"),
        "over 64 KB",
    );
    refuses("fr.csv", format!("en,fr\nHello.,{long}"), "over 64 KB");
}

#[test]
fn the_size_of_an_image() {
    // The second is small enough as it is stored, but not in colour.
    for (width, height) in [(20_000_u32, 1_u32), (16_000, 16_000)] {
        let mut png = Cursor::new(Vec::new());
        image::GrayImage::new(1, 1)
            .write_to(&mut png, image::ImageFormat::Png)
            .unwrap();
        let mut png = png.into_inner();
        png[16..24].copy_from_slice([width, height].map(u32::to_be_bytes).as_flattened());
        let mut checksum = flate2::Crc::new();
        checksum.update(&png[12..29]);
        png[29..33].copy_from_slice(&checksum.sum().to_be_bytes());
        let folder = game();
        folder.write("data/game.yaml", format!("{MANIFEST}icon: icon.png\n"));
        folder.write("data/icon.png", png);
        assert_refused(&folder, "data/icon.png", "limit");
    }
}

/// An exported workbook, with `change` made to the text of each of its parts.
fn workbook(change: impl Fn(String) -> String) -> Vec<u8> {
    let folder = game();
    folder.ok("export . fr.xlsx");
    let mut old =
        zip::ZipArchive::new(std::fs::File::open(folder.path("fr.xlsx")).unwrap()).unwrap();
    let mut new = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for index in 0..old.len() {
        let (mut part, mut text) = (old.by_index(index).unwrap(), String::new());
        part.read_to_string(&mut text).unwrap();
        new.start_file(
            part.enclosed_name().unwrap().to_str().unwrap(),
            zip::write::SimpleFileOptions::default(),
        )
        .unwrap();
        new.write_all(change(text).as_bytes()).unwrap();
    }
    new.finish().unwrap().into_inner()
}

#[test]
fn the_unpacked_size_of_a_workbook() {
    let why = "unpacks to over 512 MB";
    let mut declared = workbook(|text| text);
    let entry = memchr::memmem::find(&declared, b"PK\x01\x02").unwrap();
    declared[entry + 24..entry + 28].copy_from_slice(&(600_u32 << 20).to_le_bytes());
    refuses("fr.xlsx", declared, why);

    let with_rows = |cell: &str| {
        let rows: String = (10..60_000)
            .map(|row| format!("<row r=\"{row}\"><c r=\"{cell}{row}\" t=\"s\"><v>0</v></c></row>"))
            .collect();
        move |text: String| text.replace("</sheetData>", &format!("{rows}</sheetData>"))
    };
    refuses("fr.xlsx", workbook(with_rows("AMA")), why);
    let one_text_everywhere = with_rows("A");
    refuses(
        "fr.xlsx",
        workbook(|text| one_text_everywhere(text).replace("line_id", &"x".repeat(30_000))),
        why,
    );
}

#[test]
fn nesting_in_xliff_and_json() {
    // None of the others closes its element, though each has something that looks as if it did.
    for level in [
        "<g>",
        "<g>/>",
        "<g a='/>'>",
        "<g><!-- </g> -->",
        "<g><![CDATA[</g>]]>",
    ] {
        refuses(
            "fr.xlf",
            format!("<xliff>{}", level.repeat(200_000)),
            "more than 200 deep",
        );
    }
    refuses(
        "fr.xlf",
        "<!DOCTYPE x [<!ENTITY a \"b\">]><xliff>&a;</xliff>",
        "DTD",
    );
    refuses(
        "fr.json",
        format!("{{\"lines\": {}", "[".repeat(200_000)),
        "not a file that the kit saved",
    );
}
