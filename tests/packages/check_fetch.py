"""kaname inside a user's own build, by FetchContent."""
import re
import shutil
import unittest

from support.users import CMAKE, ROOT, UserTest, hidden_system, output


class FetchContent(UserTest):
    def make_repository(self):
        """Of the files as they are now, committed or not."""
        repository = shutil.copytree(ROOT, self.folder / "repository",
                                     ignore=shutil.ignore_patterns("build", ".git"))
        for words in ["init", "--initial-branch=main"], ["add", "."], ["commit", "--message=All"]:
            output("git", "-c", "user.name=test", "-c", "user.email=", "-c", "commit.gpgSign=false", *words,
                   cwd=repository)
        return repository.as_uri()

    def test_it_builds_the_core_with_only_a_compiler_and_the_rest_by_option(self):
        getting = ("include(FetchContent)\n"
                   f"FetchContent_Declare(kaname GIT_REPOSITORY {self.make_repository()} GIT_TAG main)\n"
                   "FetchContent_MakeAvailable(kaname)")
        build = self.folder / "build"
        self.check_with_cmake(getting, ["kaname"], *hidden_system(self.folder / "nothing"))
        self.assertEqual([path.name for path in build.rglob("lib*.a")], ["libkaname.a"])
        cache = (build / "CMakeCache.txt").read_text(encoding="utf-8")
        intrusion = r"^(?:Python|CMAKE_CXX_COMPILER|CPACK|CMAKE_BUILD_TYPE.*=.).*"
        self.assertEqual(re.findall(intrusion, cache, re.MULTILINE), [])
        output(CMAKE, "--install", build, "--prefix", self.folder / "prefix")
        self.assertFalse((self.folder / "prefix").exists())

        self.check_with_cmake(getting, ["kaname", "io", "app"], "-UCMAKE_FIND_ROOT_PATH*", "-DKANAME_IO=ON",
                              "-DKANAME_APP=ON")


if __name__ == "__main__":
    unittest.main()
