//! A roster as a school keeps it, and how its names meet the folders.

use crate::handins::{class, contest, rows, zipped_by_explorer};

const FLAGS: [&str; 3] = ["h", "--roster", "r.csv"];

#[test]
fn every_usual_form_of_a_roster_gives_the_same_pupils() {
    let Some(workdir) = class(&["9А/сидоров_петр/a.py", "9Б/Oрлов Никита/b.py"])
    else {
        return;
    };
    let forms = [
        "Сидоров Пётр\nОрлов Никита\nЛи Анна",
        "\u{feff}ФИО\r\nСидоров Пётр\r\nОрлов\u{a0} Никита \r\n\r\nЛи Анна\r\n",
        "Осенний тур\n\n1. Сидоров Пётр\n2) Орлов Никита\n3 Ли Анна\nВсего: 3",
        "Список участников\n9А класс\nСидоров Пётр\n9Б\nОрлов Никита\nЛи Анна",
        "sep=;\nОсень;;\n;;\n№;Ф.И.О. ученика;Учитель\n1;Сидоров Пётр;Ким\n2;Орлов Никита;Ким\n3;Ли Анна;Ким\n4;;",
        "Класс\tИмя\tФамилия\n9А\tПётр\tСидоров\n9Б\tНикита\tОрлов\n9Б\tАнна\tЛи",
        "1,Сидоров,Пётр,Омск,9А\n2,Орлов,Никита,Омск,9Б\n3,Ли,Анна,Тула,9Б",
        "Осень 2026\nСидоров Пётр\nОрлов Никита\nЛи Анна",
        "Фамилия, имя\nСидоров Пётр\nОрлов Никита\nЛи Анна",
        "ФИО;Статус\nСидоров Пётр;победитель\nОрлов Никита;призёр\nЛи Анна;участник",
        "Surname,First name,Role\nСидоров,Пётр,Student\nОрлов,Никита,Student\nЛи,Анна,Student",
        "Ли Анна;ученик\nСидоров Пётр;ученик\nОрлов Никита;ученик",
        "9А\n№;Ученик\n1;Сидоров Пётр\n9Б\n№;Ученик\n1;Орлов Никита\n2;Ли Анна",
    ];
    let mut files = Vec::from(forms.map(|form| form.as_bytes().to_vec()));
    files.push(forms[1].encode_utf16().flat_map(u16::to_le_bytes).collect());
    files.push(encoding_rs::WINDOWS_1251.encode(forms[0]).0.into());
    for file in files {
        let run = contest(workdir.write("r.csv", &file), &FLAGS);
        let expected = ["Ли Анна: - -", "Орлов Никита: - AC", "Сидоров Пётр: AC -"];
        assert_eq!(rows(&run), expected, "{}", String::from_utf8_lossy(&file));
    }
}

#[test]
fn a_heading_a_title_or_a_footer_in_any_language_is_no_pupil() {
    let Some(workdir) = class(&["lee_zoe/a.py"]) else { return };
    let names = ["Fox Al", "Kim Bo", "Lee Zoé", "Ray Cy", "Roe Di"];
    let expected = ["Fox Al: - -", "Kim Bo: - -", "Lee Zoé: AC -", "Ray Cy: - -", "Roe Di: - -"];
    // In a row, `N` is its number, `S` the surname and `F` the first name.
    for (top, row, bottom) in [
        ("Nom;Prénom", "S;F", ""),
        ("Name;Vorname", "S;F", ""),
        ("Klasse 9a\nSchüler", "S F", ""),
        ("Nro;Sukunimi;Etunimi", "N;S;F", "Opettaja;Aho;Eva"),
        ("Oppilas;Luokka", "S F;9A", ""),
        ("Oppilaat", "S F", ""),
        ("Autumn Cup", "N. S F", ""),
        ("# Autumn Cup", "S F", ""),
    ] {
        let mut roster = format!("{top}\n");
        for (number, name) in (1..).zip(names) {
            let (surname, first_name) = name.split_once(' ').unwrap();
            roster += &row.replace('F', first_name).replace('S', surname).replace('N', &number.to_string());
            roster.push('\n');
        }
        assert_eq!(rows(&contest(workdir.write("r.csv", roster + bottom), &FLAGS)), expected, "{top}");
    }
    // Nothing tells this title from a name.
    workdir.write("r.csv", format!("Autumn Cup\n{}", names.join("\n")));
    contest(&workdir, &FLAGS).complains("line 1: `Autumn Cup` is taken for a pupil");
}

#[test]
fn only_a_folder_without_a_first_name_gets_a_warning() {
    let Some(workdir) = class(&["Орлов Олег/a.py", "Ким Ян 9А/a.py", "Ли/a.py"]) else {
        return;
    };
    let run = contest(workdir.write("r.csv", "Ким Ян\nЛи Анна\nОрлов Олег Ильич"), &FLAGS).exits(0);
    assert_eq!(run.stderr.matches("is taken for").count(), 1, "{}", run.stderr);
    run.complains("Ли is taken for Ли Анна");
}

#[test]
fn the_roster_decides_which_folders_are_pupils() {
    for (files, roster, expected) in [
        (
            &["x/red/ann/a.py", "x/red/bob/a.py", "cy/old/a.py", "cy/new/a.py", "texts/notes.pdf"][..],
            "ann\nbob\ncy",
            &["ann: AC -", "bob: AC -", "cy: AC -"][..],
        ),
        (
            &["9A/ann/a.py", "9B/ann/b.py"],
            "ann;9A\nann;9B\nann;9C",
            &["ann (9A): AC -", "ann (9B): - AC", "ann (9C): - -"],
        ),
        (
            &["Autumn round/ann/a.py", "Autumn round/bob/b.py"],
            "Autumn round\nann\nbob",
            &["ann: AC -", "bob: - AC"],
        ),
        (&["Max/Max/sum.py", "ann/max/main.py"], "Max\nann", &["Max: - AC", "ann: AC -"]),
        (
            &["Lee/a.py", "Kim B/b.py", "guest/a.py"],
            "Ann Lee\nKim Bo\nKim Al",
            &["Ann Lee: AC -", "Kim Al: - -", "Kim Bo: - AC", "guest: AC -"],
        ),
    ] {
        let Some(workdir) = class(files) else { return };
        assert_eq!(rows(&contest(workdir.write("r.csv", roster), &FLAGS).exits(0)), expected);
    }
}

#[test]
fn a_roster_that_leaves_a_doubt_stops_the_marking() {
    for (files, roster, message) in [
        (&["Lee/a.py"][..], "Lee Ann\nLee Bo", "Lee fits several pupils"),
        (&["Lee Ann/a.py", "lee_ann/b.py"], "Lee Ann", "both Lee Ann and lee_ann fit"),
        (&["mon/ann/a.py", "tue/ann/b.py"], "ann", "both mon/ann and tue/ann fit"),
        (&["ann/a.py"], "ann\nann", "has ann 2 times"),
        (&["ann/a.py", "ann/bob/a.py"], "ann\nbob", "holds the folder of another pupil"),
        (&["ivanov/a.py"], "Иванов", "no name matches"),
        (&["ann/a.py", "Ивонов/a.py"], "ann\nИванов", "but may be Иванов"),
        (&["ann/a.py", "Ivanov/a.py"], "ann\nИванов Иван", "but may be Иванов Иван"),
        (&["ann/a.py"], "Name;Class\n", "has no names"),
        (&["ann/a.py"], "ann\n\"bob\ncy", "line 2: the name"),
        (&["ann/a.py"], "PK\x03\x04", "is an Excel or Word file"),
    ] {
        let Some(workdir) = class(files) else { return };
        contest(workdir.write("r.csv", roster), &FLAGS).exits(2).complains(message);
    }
}

#[test]
fn a_guessed_encoding_never_leaves_a_real_name_at_zero() {
    let Some(workdir) = class(&["ann/a.py", "José Muñoz/a.py"]) else { return };
    // The detector does not know CP850.
    workdir.write("r.csv", b"ann\nJos\x82 Mu\xa4oz");
    contest(&workdir, &FLAGS).exits(2).complains("guess the roster's encoding");
    workdir.write("r.csv", "ann\nЯна").write("h.zip", zipped_by_explorer(&["ann/a.py", "Юля/a.py"]));
    contest(&workdir, &["h.zip", "--roster", "r.csv"])
        .exits(2)
        .complains("guess the encoding of the folders");
}
