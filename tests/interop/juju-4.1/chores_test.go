package server

import (
	"context"
	"errors"
	"time"

	"github.com/juju/juju/core/model"
)

// Values of life_id.
const (
	dying = 1
	dead  = 2
)

// tendModels stands in for the workers and agents that finish removals.
func (b *backing) tendModels(ctx context.Context) error {
	return forEach(ctx, b.controller, "SELECT uuid FROM model WHERE activated", b.tendModel)
}

func (b *backing) tendModel(ctx context.Context, uuid model.UUID) error {
	db, err := b.get(ctx, uuid.String())
	if err != nil {
		return err
	}
	services, err := b.ServicesForModel(ctx, uuid)
	if err != nil {
		return err
	}
	removal := services.Removal()

	ended, err := b.controller.column(ctx, "SELECT uuid FROM model WHERE uuid = ? AND life_id = ?", uuid, dead)
	if err != nil {
		return err
	}
	if len(ended) > 0 {
		if err := removal.DeleteModel(ctx, uuid); err != nil {
			return err
		}
		return b.drop(uuid.String())
	}

	jobs, err := removal.GetAllJobs(ctx)
	if len(jobs) == 0 {
		return err
	}
	err = errors.Join(
		forEach(ctx, db, `
			SELECT member.uuid FROM relation_unit AS member
			JOIN unit ON unit.uuid = member.unit_uuid
			JOIN relation_endpoint AS endpoint ON endpoint.uuid = member.relation_endpoint_uuid
			JOIN relation ON relation.uuid = endpoint.relation_uuid
			WHERE unit.life_id >= ?1 OR relation.life_id >= ?1`, removal.LeaveScope, dying),
		forEach(ctx, db, "SELECT uuid FROM storage_attachment WHERE life_id = ?", removal.MarkStorageAttachmentAsDead, dying),
		forEach(ctx, db, "SELECT uuid FROM storage_filesystem_attachment WHERE life_id = ?", removal.MarkFilesystemAttachmentAsDead, dying),
		forEach(ctx, db, "SELECT uuid FROM storage_volume_attachment WHERE life_id = ?", removal.MarkVolumeAttachmentAsDead, dying),
		forEach(ctx, db, "SELECT uuid FROM storage_filesystem WHERE life_id = ?", removal.RemoveDeadFilesystem, dead),
		forEach(ctx, db, "SELECT uuid FROM storage_volume WHERE life_id = ?", removal.RemoveDeadVolume, dead),
		forEach(ctx, db, "SELECT uuid FROM unit WHERE life_id = ?", removal.MarkUnitAsDead, dying),
		forEach(ctx, db, "SELECT uuid FROM machine WHERE life_id = ?", removal.MarkMachineAsDead, dying),
		forEach(ctx, db, "SELECT machine_uuid FROM machine_cloud_instance WHERE life_id = ?", removal.MarkInstanceAsDead, dying),
	)
	for _, job := range jobs {
		if job.ScheduledFor.Before(time.Now()) {
			err = errors.Join(err, removal.ExecuteJob(ctx, job))
		}
	}
	return err
}

// forEach visits the ids that a query selects, and carries on past failures.
func forEach[ID ~string](ctx context.Context, db *store, query string, visit func(context.Context, ID) error, args ...any) error {
	ids, err := db.column(ctx, query, args...)
	for _, id := range ids {
		err = errors.Join(err, visit(ctx, ID(id)))
	}
	return err
}
