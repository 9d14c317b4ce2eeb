"""What Tiled's files find in the folders around them: a project, and the maps of a world's patterns."""
import json
import unittest

from support.command import FolderTest, scene

MAP = '<map class="Level" tilewidth="16" tileheight="16"/>'


def project(music, *folders):
    members = [{"name": "music", "type": "string", "value": music}]
    level = {"type": "class", "name": "Level", "useAs": ["map"], "members": members}
    return json.dumps({"folders": folders, "extensionsPath": "extensions", "propertyTypes": [level]})


class TiledFolderTest(FolderTest):
    def put(self, content, name):
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        self.write(content, name)

    def root_of(self, path, warning=""):
        said = self.kaname("convert", path, "-o", "out/scene.json").stderr
        self.assertRegex(said, warning or r"\A\Z")
        return json.loads((self.folder / "out/scene.json").read_text())["entities"][0]

    def setUp(self):
        super().setUp()
        (self.folder / "out").mkdir()


class Projects(TiledFolderTest):
    def music(self, path):
        return self.root_of(path)["attributes"].get("music")

    def test_the_nearest_folder_with_a_project_decides(self):
        self.put(MAP, "game/assets/maps/a.tmx")
        self.assertIsNone(self.music("game/assets/maps/a.tmx"))
        for folder in ("game", "game/assets", "game/assets/maps"):
            self.put(project(folder), f"{folder}/any.tiled-project")
            self.put(b"\0\5\26\7", f"{folder}/._any.tiled-project")
            self.assertEqual(self.music("game/assets/maps/a.tmx"), folder)
            self.assertEqual(self.music(self.folder / "game/assets/maps/a.tmx"), folder)

    def test_a_project_above_the_current_folder_is_found(self):
        self.put(project("above"), "a.tiled-project")
        self.folder /= "maps"
        self.put(MAP, "out/a.tmx")
        self.assertEqual(self.music("out/a.tmx"), "above")

    def test_of_several_projects_the_one_that_lists_the_folder_is_used(self):
        for name in "abc":
            self.put(MAP, f"{name}/map.tmx")
        for name in "ab":
            self.put(project(name, name), f"{name}.tiled-project")
        self.assertEqual([self.music(f"{name}/map.tmx") for name in "abc"], ["a", "b", "a"])

    def test_a_broken_project_is_named_but_only_to_a_map_with_classes(self):
        self.put("{", "a.tiled-project")
        self.put(MAP, "a.tmx")
        self.put('<map tilewidth="16" tileheight="16"/>', "b.tmx")
        self.assertIn("a project cannot be read: a.tiled-project: line 1",
                      self.kaname("dump", "a.tmx").stderr)
        self.assertEqual(self.kaname("dump", "b.tmx").stderr, "")


class Worlds(TiledFolderTest):
    def write_world(self, regexp, **more):
        pattern = {"regexp": regexp, "multiplierX": 100, "multiplierY": -50, "offsetX": 7}
        self.put(json.dumps({"patterns": [pattern], **more}), "land/a.world")

    def places(self, root):
        return [(child["name"], child.get("position")) for child in root["children"]]

    def test_a_pattern_places_the_maps_beside_the_world(self):
        for name in ("m01_-2.tmx", "m0_1.tmx", "m3_3.tmx", "other.tmx", "deeper/m5_5.tmx", "../m6_6.tmx"):
            self.put(MAP, f"land/{name}")
        for name in ("m0_1.png", "m0_1.tmx~", ".m9_9.tmx"):
            self.put("not a map", f"land/{name}")
        self.put(project("tune"), "a.tiled-project")
        self.write_world(r"m0*(\d+)_(-?\d+?)\.", maps=[{"fileName": "m3_3.tmx", "x": 1, "y": 2}])
        root = self.root_of("land/a.world")
        self.assertEqual(self.places(root), [("m3_3", [1, 2]), ("m01_-2", [107, 100]), ("m0_1", [7, -50])])
        self.assertEqual({child["attributes"]["music"] for child in root["children"]}, {"tune"})

    def test_a_scene_includes_a_world(self):
        self.put(MAP, "land/1_1.tmx")
        self.write_world(r"(\d)_(\d)")
        self.write(scene({"include": "land/a.world"}))
        self.assertEqual(self.places(self.root_of("level.json")["children"][0]), [("1_1", [107, -50])])

    def test_a_pattern_that_matches_nothing_warns(self):
        self.write_world(r"(\d)_(\d)")
        self.assertNotIn("children", self.root_of("land/a.world", "pattern 1: it matches no map"))

    def test_a_pattern_that_backtracks_for_ever_is_refused(self):
        self.put(MAP, "land/" + "a" * 100 + ".tmx")
        self.write_world(r"(a+)+(\d)")
        self.assertIn("takes too long", self.kaname("dump", "land/a.world", status=1).stderr)


if __name__ == "__main__":
    unittest.main()
