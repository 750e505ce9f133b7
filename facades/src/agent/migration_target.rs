use crate::prelude::*;

facade! {
    /// The target controller's side of a migration.
    pub MigrationTarget: controller;

    v1 {
        /// Deletes a model that is still being imported.
        fn abort(model_tag: ModelTag);
        /// Ends a model's import, so that it can be used.
        fn activate(ActivateModelArgs);
        /// Tags a model's cloud resources as this controller's, so that destroying the old one leaves them alone.
        fn adopt_resources(AdoptResourcesArgs);
        /// The controller's CA certificate, in PEM.
        #[wire = "CACert"]
        read fn ca_cert() -> result: Bytes;
        /// Compares an imported model's machines with the cloud's instances, and returns an error for each mismatch.
        bulk fn check_machines(model_tag: ModelTag) -> [()];
        /// Creates a model on this controller from what `MigrationMaster::export` returned.
        fn import(SerializedModel);
        /// The time of the last log record that was transferred for a model, from which a transfer can resume.
        read fn latest_log_time(model_tag: ModelTag) -> Option<Timestamp>;
        /// `prechecks` before version 8, which takes a summary and not the whole model.
        #[wire = "Prechecks"]
        fn prechecks_by_model_info(MigrationModelInfo);
        change prechecks_by_model_info { - qualifier }
    }
    v2: v1 {
        change activate {
            + controller_alias until "3.1", + controller_tag until "3.1", + cross_model_uuids until "3.1",
            + source_api_addrs until "3.1", + source_ca_cert until "3.1",
        }
    }
    v3: v2 {
        change activate {
            + controller_alias, + controller_tag, + cross_model_uuids, + source_api_addrs, + source_ca_cert,
        }
        change prechecks_by_model_info { + facade_versions }
    }
    v4: v3 {
        change import {
            resources.application_revision until "3.6", resources.charmstore_revision until "3.6",
            resources.unit_revisions until "3.6",
        }
    }
    v5: v4 {}
    v6: v5 { change prechecks_by_model_info { + model_description } }
    v7: v6 { change prechecks_by_model_info { - owner_tag } }
    v8: v7 {
        remove prechecks_by_model_info;
        /// A macaroon with which the source controller can log in here again during the migration.
        fn create_migration_macaroon() -> macaroon: Option<Macaroon>;
        /// Checks that this controller can take the model.
        fn prechecks(SerializedModel);
        change import {
            + authorized_keys, + cloud_image_metadata, + external_controllers, + leases, + model_credential,
            + model_info, + model_namespace, + payload, + payload_version, + permissions, + resources.fingerprint,
            + resources.origin, + resources.revision, + resources.size, + resources.timestamp, + resources.r#type,
            + resources.username, + secret_backend, + secret_backend_refs, + tools.sha256, + users, - bytes,
            - resources.application_revision, - resources.charmstore_revision, - resources.unit_revisions,
        }
        change prechecks {
            - bytes, - resources.application_revision, - resources.charmstore_revision, - resources.unit_revisions,
        }
    }

    struct ActivateModelArgs {
        model_tag: ModelTag, controller_tag: ControllerTag, source_api_addrs: Vec<Text>, source_ca_cert: Text,
        cross_model_uuids: Vec<Text>, controller_alias: Option<Text>,
    }
    struct AdoptResourcesArgs { model_tag: ModelTag, source_controller_version: Version }
}
