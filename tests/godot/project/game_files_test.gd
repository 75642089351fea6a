extends "suite.gd"

var archive := OS.get_environment("RIPOSTE_TEST_DATA").path_join("souls/ds1r/GameParam.parambnd.dcx")


func test_soul_arrow_flies_from_the_archive():
	if not FileAccess.file_exists(archive) and not OS.has_environment("CI"):
		print("SKIPPED: there is no %s; set RIPOSTE_TEST_DATA" % archive)
		return
	var world := world_3d({"sources": [archive]})
	var hits := heard(solid(SphereShape3D.new(), {"position": Vector3(0, 0, -3)}).hit)
	world.fire_bullet(3000, Vector3.ZERO, Vector3.FORWARD)
	world.step(120)
	same(hits.map(func(hit): return hit[2]), [110.0])
	said("`riposte check` lists", 2) # The faults that the game shipped with, found in reading and in baking.
