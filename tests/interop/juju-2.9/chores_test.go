package server

import (
	"errors"

	"github.com/juju/juju/state"
)

// tendModels stands in for the workers and agents that place units and finish removals.
func (s *server) tendModels() error {
	uuids, err := s.State.AllModelUUIDs()
	return each(uuids, err, func(uuid string) error {
		if uuid == s.description.KubernetesModel {
			// Tests play that model's workers themselves.
			return nil
		}
		return s.inModel(uuid, func(st *state.State) error {
			return errors.Join(placeUnits(st), cleanUp(st), tendUnits(st), tendStorage(st), tendMachines(st), tendModel(st))
		})
	})
}

// each visits the outcome of a listing, and carries on past failures.
func each[T any](items []T, err error, visit func(T) error) error {
	for _, item := range items {
		err = errors.Join(err, visit(item))
	}
	return err
}

func placeUnits(st *state.State) error {
	staged, err := st.AllUnitAssignments()
	return each(staged, err, func(assignment state.UnitAssignment) error {
		results, err := st.AssignStagedUnits([]string{assignment.Unit})
		return each(results, err, func(result state.UnitAssignmentResult) error { return result.Error })
	})
}

func tendUnits(st *state.State) error {
	applications, err := st.AllApplications()
	return each(applications, err, func(application *state.Application) error {
		units, err := application.AllUnits()
		return each(units, err, func(unit *state.Unit) error {
			if err := leaveEndingRelations(unit); err != nil || unit.Life() == state.Alive {
				return err
			}
			return removeUnit(st, unit)
		})
	})
}

func leaveEndingRelations(unit *state.Unit) error {
	relations, err := unit.RelationsInScope()
	return each(relations, err, func(relation *state.Relation) error {
		if unit.Life() == state.Alive && relation.Life() == state.Alive {
			return nil
		}
		member, err := relation.Unit(unit)
		if err != nil {
			return err
		}
		return member.LeaveScope()
	})
}

func removeUnit(st *state.State, unit *state.Unit) error {
	err := each(unit.SubordinateNames(), nil, func(name string) error {
		subordinate, err := st.Unit(name)
		if err != nil {
			return err
		}
		return subordinate.Destroy()
	})
	if err != nil {
		return err
	}
	if err := unit.EnsureDead(); err != nil {
		return err
	}
	return unit.Remove()
}

func tendStorage(st *state.State) error {
	backend, err := state.NewStorageBackend(st)
	if err != nil {
		return err
	}
	instances, err := backend.AllStorageInstances()
	failures := each(instances, err, func(instance state.StorageInstance) error {
		attachments, err := backend.StorageAttachments(instance.StorageTag())
		return each(attachments, err, func(a state.StorageAttachment) error {
			return ifEnding(a, func() error { return backend.RemoveStorageAttachment(a.StorageInstance(), a.Unit(), false) })
		})
	})
	filesystems, err := backend.AllFilesystems()
	failures = errors.Join(failures, each(filesystems, err, func(filesystem state.Filesystem) error {
		tag := filesystem.FilesystemTag()
		attachments, err := backend.FilesystemAttachments(tag)
		return errors.Join(each(attachments, err, func(a state.FilesystemAttachment) error {
			return ifEnding(a, func() error { return backend.RemoveFilesystemAttachment(a.Host(), tag, false) })
		}), ifEnding(filesystem, func() error { return backend.RemoveFilesystem(tag) }))
	}))
	volumes, err := backend.AllVolumes()
	return errors.Join(failures, each(volumes, err, func(volume state.Volume) error {
		tag := volume.VolumeTag()
		attachments, err := backend.VolumeAttachments(tag)
		return errors.Join(each(attachments, err, func(a state.VolumeAttachment) error {
			return ifEnding(a, func() error { return backend.RemoveVolumeAttachment(a.Host(), tag, false) })
		}), ifEnding(volume, func() error { return backend.RemoveVolume(tag) }))
	}))
}

func ifEnding(entity state.Lifer, remove func() error) error {
	if entity.Life() == state.Alive {
		return nil
	}
	return remove()
}

func tendMachines(st *state.State) error {
	machines, err := st.AllMachines()
	return each(machines, err, func(machine *state.Machine) error {
		return ifEnding(machine, func() error {
			if err := machine.EnsureDead(); err != nil {
				return err
			}
			return machine.Remove()
		})
	})
}

func tendModel(st *state.State) error {
	model, err := st.Model()
	if err != nil {
		return err
	}
	return ifEnding(model, func() error {
		if err := st.ProcessDyingModel(); err != nil {
			return err
		}
		return st.RemoveDyingModel()
	})
}
