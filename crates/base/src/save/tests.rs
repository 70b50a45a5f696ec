use super::*;

/// Every file with its text and every folder, hidden ones too.
fn listing(root: &Path) -> String {
    let mut lines = Vec::new();
    for entry in walkdir::WalkDir::new(root).min_depth(1).sort_by_file_name() {
        let path = entry.unwrap().into_path();
        let name = path.strip_prefix(root).unwrap().display().to_string().replace('\\', "/");
        lines.push(fs::read_to_string(&path).map_or(format!("{name}/"), |text| format!("{name}={text}")));
    }
    lines.join(" ")
}

/// A folder with two files, and a batch with one change of each kind.
fn prepared() -> (TempDir, Batch) {
    let root = tempfile::tempdir().unwrap();
    fs::write(root.path().join("removed"), "old").unwrap();
    fs::write(root.path().join("replaced"), "old").unwrap();
    let mut batch = Batch::default();
    batch.create(&root.path().join("a/b/created"), b"new").unwrap();
    batch.remove(&root.path().join("removed")).unwrap();
    batch.replace(&root.path().join("replaced"), b"new").unwrap();
    (root, batch)
}

#[test]
fn a_commit_makes_every_change_and_leaves_no_draft() {
    let (root, batch) = prepared();
    batch.commit().unwrap();
    assert_eq!(listing(root.path()), "a/ a/b/ a/b/created=new replaced=new");
}

#[test]
fn a_dropped_batch_changes_nothing() {
    let (root, batch) = prepared();
    drop(batch);
    assert_eq!(listing(root.path()), "removed=old replaced=old");
}

#[test]
fn a_name_that_is_taken_meanwhile_undoes_the_earlier_changes() {
    let (root, mut batch) = prepared();
    batch.create(&root.path().join("taken"), b"new").unwrap();
    fs::write(root.path().join("taken"), "mine").unwrap();
    assert!(format!("{:#}", batch.commit().unwrap_err()).contains("taken: it exists already"));
    assert_eq!(listing(root.path()), "removed=old replaced=old taken=mine");
}

#[cfg(unix)]
#[test]
fn a_replaced_file_keeps_its_link_and_its_permissions() {
    use std::os::unix::fs::PermissionsExt;
    let root = tempfile::tempdir().unwrap();
    let (real, link) = (root.path().join("real"), root.path().join("link"));
    fs::write(&real, "old").unwrap();
    fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
    crate::files::link(&real, &link).unwrap();
    replace(&link, b"new").unwrap();
    assert_eq!(listing(root.path()), "link=new real=new");
    assert!(link.is_symlink());
    assert_eq!(fs::metadata(real).unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn a_folder_takes_the_place_of_another_only_when_asked() {
    let root = tempfile::tempdir().unwrap();
    let drafted = |name: &str| {
        let draft = DraftFolder::new(&root.path().join("folder")).unwrap();
        fs::write(draft.place(name).unwrap(), "text").unwrap();
        draft
    };
    drafted("first").create().unwrap();
    assert!(drafted("second").create().is_err());
    assert_eq!(listing(root.path()), "folder/ folder/first=text");
    drafted("deep/third").replace().unwrap();
    assert_eq!(listing(root.path()), "folder/ folder/deep/ folder/deep/third=text");
}
