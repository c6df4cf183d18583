use std::io::{self, BufReader, Read};

use super::*;

/// Its buffer is one byte, so that every line and every CRLF lies across two.
fn parsed(text: &str) -> Result<Mesh> {
    parse(BufReader::with_capacity(1, text.as_bytes()), LIMITS)
}

const VERTICES: &str = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\n";

#[test]
fn files_as_people_save_them_read_as_a_clean_one() {
    let clean = parsed(&format!("{VERTICES}f 1 2 3\nf 1 3 4\n")).unwrap();
    assert_eq!(clean.triangles, [[0, 1, 2], [0, 2, 3]]);
    for faces in [
        "f 1 2 3 4",
        "f -4 -3 -2\nf -4 -2 -1",
        "o a\nf 1 2 3\no b\ng c\nusemtl d\nf 1 3 4",
        "mtllib missing.mtl\nvn 0 0 1\nf 1/9/1 2//1 3/1\n\tf  1 3 4 # last",
        "f 1 2 3\n\u{feff}# appended\nf 1 3 4\n\x1a\0\0",
        "f 1 2 \\\n3 4\nl 1 2\np 1",
    ] {
        for line_end in ["\n", "\r\n", "\r"] {
            let text = format!("{VERTICES}{faces}").replace('\n', line_end);
            assert_eq!(parsed(&text).unwrap(), clean, "{text:?}");
        }
    }
}

#[test]
fn a_faulty_file_is_refused_with_its_cause() {
    for (faces, cause) in [
        ("", "it has no faces"),
        ("f 1 2 5", "line 5: a face points past the file's 4 vertices"),
        ("f 0 1 2", "numbered from 1"),
        ("f 1 2 -5", "points past"),
        ("f 1 2 x", r#"line 5: "x" is not a vertex number"#),
        ("f 1 2", "line 5: a face needs three vertices"),
        ("v 1 2", "line 5: a vertex needs three numbers"),
        ("v 1,5 2 3\nf 1 2 3", r#"line 5: "1,5" is not a number such as 1.5"#),
        ("v nan 2 3\nf 1 2 5", "not finite"),
    ] {
        let error = format!("{:#}", parsed(&format!("{VERTICES}{faces}")).unwrap_err());
        assert!(error.contains(cause), "{faces:?}: {error}");
    }
}

#[test]
fn another_format_is_named_as_not_obj() {
    for text in ["ply\nformat ascii 1.0\n0 0 0\n", "solid a\nvertex 0 0 0\n", "glTF\x02\0\0\nv 1"] {
        assert!(parsed(text).unwrap_err().to_string().contains("not OBJ"), "{text:?}");
    }
}

#[test]
fn a_face_may_come_before_its_vertices() {
    let [before, after] = [format!("f 2 3 4\n{VERTICES}"), format!("{VERTICES}f 2 3 4")];
    assert_eq!(parsed(&before).unwrap(), parsed(&after).unwrap());
}

/// Each of these files is endless.
#[test]
fn junk_is_refused_at_its_first_bad_line() {
    for (start, filler, cause) in [
        ("v 0 0 0\r\n\r\nlorem ipsum\r\n", b'\n', r#"line 3 starts with "lorem""#),
        ("v 0 0 0\nv 0 x 0\n", b'\n', r#"line 2: "x" is not a number"#),
        ("# a comment\n", b'x', "line 2 is longer than 4 MiB"),
        ("", 0, "line 1 is longer than 4 MiB"),
    ] {
        let text = BufReader::new(start.as_bytes().chain(io::repeat(filler)));
        let error = format!("{:#}", parse(text, LIMITS).unwrap_err());
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_mesh_may_reach_each_limit_but_not_pass_it() {
    let text = format!("{VERTICES}f 1 2 3 4 1 2\n");
    let exact = Limits { bytes: text.len() as u64, elements: 4 };
    assert_eq!(parse(text.as_bytes(), exact).unwrap().triangles.len(), 4);
    for (more, bytes, cause) in [
        ("\n", exact.bytes, "larger than the limit of 46 bytes"),
        ("v 1 1 1", u64::MAX, "more than the limit of 4 vertices"),
        ("f 1 2 3", u64::MAX, "more than the limit of 4 triangles"),
    ] {
        let error = parse((text.clone() + more).as_bytes(), Limits { bytes, ..exact }).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}
